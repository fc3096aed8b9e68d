package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"albumen/internal/app"
	"albumen/internal/library"
	"albumen/internal/ops/verify"
)

func init() {
	var options verify.Options
	var from string
	command := &cobra.Command{
		Use:   "verify",
		Short: "Check the files and the counters",
		Long: "Rehash the originals, and look for missing and unknown files and for counters and indexes that have drifted.\n" +
			"It is safe while the server runs, never deletes an original, and fails if anything is left wrong.",
		Example: "  storage-batch verify\n  storage-batch verify --repair --from /mnt/backup/albumen",
		Args:    cobra.NoArgs,
		RunE: app.RunOnExisting(func(command *cobra.Command, a *app.App, _ []string) error {
			if from != "" {
				archive, err := a.OpenBackups(command.Context(), from)
				if err != nil {
					return err
				}
				options.Mend = func(ctx context.Context, m *library.Medium) error { return archive.Mend(ctx, a.Store, m) }
			}
			return runVerify(command, a, options)
		}),
	}
	command.Flags().BoolVar(&options.Quick, "quick", false, "look at the originals' sizes only, without reading them")
	command.Flags().BoolVar(&options.Repair, "repair", false, "rebuild missing renditions, quotas and indexes, and remove stray renditions")
	command.Flags().StringVar(&from, "from", "", "replace missing and damaged originals from the backups in this `place`")
	command.Flags().BoolVar(&options.Adopt, "adopt", false, "put originals that the database doesn't know into their owners' libraries")
	addReporting(root, command)
}

func runVerify(command *cobra.Command, a *app.App, options verify.Options) error {
	// What hours of reading have found is reported even if a later step fails, as it does on a full disk.
	found, stopped := a.Verifier().Run(command.Context(), options)
	served, unknown := a.Served(context.WithoutCancel(command.Context()))
	var lines []string
	for _, f := range found.Findings {
		line := strings.TrimSpace(fmt.Sprintf("%-17s  %s  %s", f.Kind, f.Subject, f.Detail))
		if f.Outcome != "" {
			line += "  [" + f.Outcome + "]"
		}
		lines = append(lines, line)
	}
	left, queued := found.Count(""), found.Count(verify.Queued)
	lines = append(lines, fmt.Sprintf("Checked %d media, %s. Findings: %d, repaired: %d, queued: %d.",
		found.Media, size(found.Bytes), len(found.Findings), found.Count(verify.Repaired), queued))
	if found.Unchecked > 0 {
		lines = append(lines, fmt.Sprintf("Originals in connected folders that were out of reach or have changed, and are unchecked: %d.",
			found.Unchecked))
	}
	if stopped != nil {
		lines = append(lines, "The check didn't finish, so there may be more.")
	}
	if queued > 0 && !served {
		lines = append(lines, "No server is running: the queued renditions are made when one starts.")
	}
	err := errors.Join(stopped, unknown, report(command, struct {
		verify.Report
		Finished      bool `json:"finished"`
		ServerRunning bool `json:"serverRunning"`
	}{found, stopped == nil, served}, lines...))
	if left > 0 {
		err = errors.Join(err, fmt.Errorf("findings left: %d; docs/backup.md says what to do about each kind", left))
	}
	return err
}
