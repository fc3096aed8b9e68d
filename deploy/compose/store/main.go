// Command store is the S3 server of Compose and of `make cluster`: Versity Gateway over a folder, with the syncs that it lacks.
// It is a module of its own, so that Albumen's programs don't depend on the gateway.
//
//	ROOT_ACCESS_KEY=… ROOT_SECRET_KEY=… store ADDRESS FOLDER
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/versity/versitygw/embedgw"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "store:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) != 2 {
		return errors.New("name an address to listen on and a folder to keep objects in")
	}
	address, folder := args[0], args[1]
	objects, err := open(folder)
	if err != nil {
		return fmt.Errorf("open %s: %w", folder, err)
	}
	return embedgw.RunVersityGW(ctx, objects, &embedgw.Config{
		RootUserAccess: os.Getenv("ROOT_ACCESS_KEY"),
		RootUserSecret: os.Getenv("ROOT_SECRET_KEY"),
		Ports:          []string{address},
		HealthPath:     "/health",
		KeepAlive:      true,
		Quiet:          true,
		// The defaults of the gateway's own command.
		MaxConnections:    250_000,
		MaxRequests:       100_000,
		MultipartMaxParts: 10_000,
	})
}
