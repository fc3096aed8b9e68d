// Command part lends a browser journey its own part of the services that `make test-cluster-web` has started.
//
// It prints the part's settings as a line of JSON. Then it runs each line of its input as SQL, and answers with an empty line.
// When the input ends, it removes the part.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"albumen/internal/testkit/localcluster"
)

func main() {
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "part:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	part, err := localcluster.NewPart(ctx)
	if err != nil {
		return err
	}
	err = lend(ctx, part)
	return errors.Join(err, part.Remove(ctx))
}

func lend(ctx context.Context, part *localcluster.Part) error {
	if err := json.NewEncoder(os.Stdout).Encode(part.Settings()); err != nil {
		return err
	}
	statements := bufio.NewScanner(os.Stdin)
	for statements.Scan() {
		if err := part.Exec(ctx, statements.Text()); err != nil {
			return fmt.Errorf("run %q: %w", statements.Text(), err)
		}
		fmt.Println()
	}
	return statements.Err()
}
