// Command run starts the cluster's services, runs a command with the settings that name them, and stops them.
//
//	run COMMAND...        keeps the data under ALBUMEN_DATA_DIR
//	run -test COMMAND...  keeps no data, and sets the variables that tests read
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"albumen/internal/testkit/localcluster"
)

func main() {
	forTests := flag.Bool("test", false, "keep no data, and set the variables that tests read")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, *forTests, flag.Args())
	stop()
	switch {
	case err == nil:
	case errors.Is(err, localcluster.ErrNoMicromamba) && *forTests && os.Getenv("CI") == "":
		fmt.Fprintf(os.Stderr, "The cluster half of the tests didn't run: %v.\n", err)
	default:
		fmt.Fprintln(os.Stderr, "cluster:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, forTests bool, command []string) (err error) {
	if len(command) == 0 {
		return errors.New("name a command to run on the services")
	}
	if _, err := exec.LookPath("micromamba"); err != nil {
		return localcluster.ErrNoMicromamba
	}
	dir := filepath.Join(cmp.Or(os.Getenv("ALBUMEN_DATA_DIR"), "data"), "cluster")
	if forTests {
		dir, err = os.MkdirTemp("", "albumen-cluster-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	cluster, err := localcluster.Open(dir, forTests)
	if err != nil {
		return err
	}
	defer cluster.Close()
	fmt.Fprintf(os.Stderr, "Starting MySQL and its replica, Redis, RabbitMQ and S3, with data and logs in %s\n", dir)
	if err := cluster.StartAll(ctx); err != nil {
		return err
	}
	defer fmt.Fprintln(os.Stderr, "Stopping the services")

	settings := cluster.Settings()
	if forTests {
		settings = cluster.TestSettings()
	}
	script := filepath.Join(dir, "settings.sh")
	if err := os.WriteFile(script, exports(settings), 0o600); err != nil {
		return err
	}
	defer os.Remove(script) // its ports are good for this run only
	return localcluster.Run(ctx, command, settings)
}

// exports is a script that gives another shell the settings. None of them has a quote.
func exports(settings map[string]string) (script []byte) {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		script = fmt.Appendf(script, "export %s='%s'\n", name, settings[name])
	}
	return script
}
