package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"albumen/internal/config"
	"albumen/internal/kit/logging"
	"albumen/internal/kit/version"
	"albumen/internal/media/sandbox"
)

// Main runs a program's command until it ends or is signalled, and exits with 1 if it failed.
func Main(root *cobra.Command) {
	sandbox.RunIfChild()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	root.Version, root.SilenceUsage, root.SilenceErrors = version.Version, true, true
	if command, err := root.ExecuteContextC(ctx); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
		if command.ValidateArgs(command.Flags().Args()) != nil {
			fmt.Fprintln(os.Stderr, "usage:", command.UseLine())
		}
		os.Exit(1)
	}
}

// Run makes a command's action out of work on the installation that the environment describes.
func Run(work func(command *cobra.Command, a *App, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		settings, err := config.Load(os.Environ())
		if err != nil {
			return err
		}
		log := logging.New(settings.LogLevel)
		slog.SetDefault(log)
		for _, name := range config.Unknown(os.Environ()) {
			log.Warn("there is no such setting; `storage-api settings` lists them", "name", name)
		}
		a, err := Open(command.Context(), settings, log)
		if err != nil {
			return err
		}
		return errors.Join(work(command, a, args), a.Close())
	}
}

// RunOnExisting is Run for a command that would mislead if it made an empty installation in the wrong folder.
func RunOnExisting(work func(command *cobra.Command, a *App, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if settings, err := config.Load(os.Environ()); err == nil && settings.MySQLDSN == "" {
			if _, err := os.Stat(filepath.Join(settings.DataDir, DatabaseFile)); errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("there is no installation in %s: set ALBUMEN_DATA_DIR as the server has it", settings.DataDir)
			}
		}
		return Run(work)(command, args)
	}
}
