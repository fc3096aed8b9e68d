// Package cli is the albumen command: its subcommands, flags, output and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"albumen/internal/cli/client"
	"albumen/internal/kit/version"
)

// The exit codes.
const (
	ExitOK          = 0
	ExitFailed      = 1 // some files failed, or the command did
	ExitUsage       = 2
	ExitLogin       = 3 // not logged in, or not allowed
	ExitUnreachable = 4
	ExitInterrupted = 130
)

// Console is the world outside the command.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	Getenv   func(name string) string
}

// command is one invocation.
type command struct {
	Console
	json     bool
	patience time.Duration
	began    bool // the arguments were accepted
}

// exitError is an error with an exit code of its own.
type exitError struct {
	error
	code int
}

func usageError(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), ExitUsage}
}

// Run runs the command with these arguments, and returns its exit code.
func Run(ctx context.Context, args []string, console Console) int {
	c := &command{Console: console}
	root := c.root()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	chosen, err := root.ExecuteContextC(ctx)
	if err == nil {
		return ExitOK
	}
	code, advice := ExitFailed, ""
	exit, explicit := errors.AsType[exitError](err)
	switch status := client.StatusOf(err); {
	case ctx.Err() != nil:
		code, err = ExitInterrupted, errors.New("interrupted")
	case explicit:
		code = exit.code
	case !c.began:
		code, advice = ExitUsage, fmt.Sprintf("See `%s --help`.", chosen.CommandPath())
	case status == http.StatusUnauthorized && chosen.Name() != "login":
		code, advice = ExitLogin, "Run `albumen login`, or set ALBUMEN_TOKEN."
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		code = ExitLogin
	case client.Transient(err):
		code, advice = ExitUnreachable, "The server can't be reached. Run the same command again when it is back: nothing is done twice."
	}
	fmt.Fprintln(c.Err, "albumen:", printable(err.Error()))
	if advice != "" {
		fmt.Fprintln(c.Err, advice)
	}
	return code
}

func (c *command) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "albumen",
		Short: "Bring photos and videos into an Albumen server, and take them out again",
		Long: `Bring photos and videos into an Albumen server, and take them out again.

The server and the account come from "albumen login", or from ALBUMEN_URL and ALBUMEN_TOKEN.

Exit codes: 0 done, 1 something failed, 2 wrong usage, 3 not logged in or not allowed,
4 server out of reach, 130 interrupted.`,
		Example: `  albumen login https://photos.example.org
  albumen upload ~/Pictures
  albumen export /mnt/backup/photos`,
		Version:          version.Version,
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { c.began = true },
	}
	root.SetIn(c.In)
	root.SetOut(c.Out)
	root.SetErr(c.Err)
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print the result as JSON")
	root.AddCommand(c.login(), c.logout(), c.upload(), c.export(), c.albums(), c.status())
	return root
}

// transferFlags are those that upload and export share.
func (c *command) transferFlags(cmd *cobra.Command, jobs *int, dryRun *bool) {
	const mostJobs = 64
	cmd.Flags().IntVarP(jobs, "jobs", "j", 4, "files to transfer at once")
	cmd.Flags().BoolVarP(dryRun, "dry-run", "n", false, "say what would be done, and change nothing")
	cmd.Flags().DurationVar(&c.patience, "retry-for", 2*time.Minute, "how long to keep trying when the server goes away")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *jobs < 1 || *jobs > mostJobs {
			return usageError("--jobs must be from 1 to %d", mostJobs)
		}
		return nil
	}
}
