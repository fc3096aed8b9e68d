package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"albumen/internal/app"
	"albumen/internal/config"
	"albumen/internal/ops/backup"
)

func init() {
	var keep int
	var rehash, startOver, skipFolders bool
	command := &cobra.Command{
		Use:   "backup PLACE",
		Short: "Back up the database and the files",
		Long: "Add a backup to a folder, or to a bucket at s3://bucket/prefix. It is safe while the server runs,\n" +
			"copies only what the place doesn't have yet, and goes on where an interrupted one stopped.",
		Example: "  storage-batch backup /mnt/backup/albumen --keep 30\n  storage-batch backup s3://family-backups/albumen",
		Args:    cobra.ExactArgs(1),
		RunE: app.RunOnExisting(func(command *cobra.Command, a *app.App, args []string) error {
			if command.Flags().Changed("keep") && keep < 1 {
				return errors.New("--keep must be 1 or more")
			}
			place, err := a.Nightly.Lookup(command.Context(), args[0])
			if err != nil {
				return err
			}
			archive, err := a.OpenDestination(command.Context(), place)
			if err != nil {
				a.Nightly.NoteCommandFailed(command.Context(), place, err)
				return err
			}
			archive.StartOver = startOver
			var result struct {
				backup.Made
				Pruned backup.Pruned `json:"pruned,omitzero"`
			}
			installation := a.Installation()
			installation.SkipFolders = skipFolders
			result.Made, err = installation.Backup(command.Context(), archive, rehash)
			if err != nil {
				a.Nightly.NoteCommandFailed(command.Context(), place, err)
				return err
			}
			a.Nightly.NoteBackup(command.Context(), place, result.Made)
			lines := describeCopy("Backup "+result.ID, result.Result)
			if keep > 0 {
				result.Pruned, err = a.Installation().Prune(command.Context(), archive, keep)
				lines = append(lines, describePruned(result.Pruned))
			}
			return errors.Join(report(command, result, lines...), err, losses(result.Result))
		}),
	}
	command.Flags().IntVar(&keep, "keep", 0, "afterwards, prune all but this `number` of newest backups")
	command.Flags().BoolVar(&rehash, "rehash", false, "read the originals that the place has too, and replace those that have rotted")
	command.Flags().BoolVar(&startOver, "start-over", false, "begin afresh in a place that has lost its backups, such as a new disk")
	command.Flags().BoolVar(&skipFolders, "skip-folders", false, "leave out the originals in connected folders")
	addReporting(command, listBackups())
	addReporting(command, pruneBackups())
	addReporting(root, command)
}

// listBackups opens no installation, because the list is needed most when the installation is lost.
func listBackups() *cobra.Command {
	return &cobra.Command{
		Use: "list PLACE", Short: "List the backups in a place, oldest first", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			settings, err := config.Load(os.Environ())
			if err != nil {
				return err
			}
			archive, err := app.OpenArchive(command.Context(), settings, args[0], false)
			if err != nil {
				return err
			}
			ids, failures := archive.IDs(command.Context())
			manifests := []backup.Manifest{}
			lines := []string{fmt.Sprintf("%-21s  %8s  %9s  %5s  %s", "ID (UTC)", "MEDIA", "SIZE", "LOST", "RELEASE")}
			for _, id := range ids {
				m, err := archive.Manifest(command.Context(), id)
				if err != nil {
					failures = errors.Join(failures, err)
					continue
				}
				manifests = append(manifests, m)
				lines = append(lines, fmt.Sprintf("%-21s  %8d  %9s  %5d  %s", m.ID, m.Media, size(m.Bytes), m.Lost, m.Release))
			}
			return errors.Join(report(command, manifests, lines...), failures)
		},
	}
}

func pruneBackups() *cobra.Command {
	var keep int
	command := &cobra.Command{
		Use: "prune PLACE --keep NUMBER", Short: "Remove old backups, and the files that only they need", Args: cobra.ExactArgs(1),
		RunE: app.RunOnExisting(func(command *cobra.Command, a *app.App, args []string) error {
			archive, err := a.OpenBackups(command.Context(), args[0])
			if err != nil {
				return err
			}
			pruned, err := a.Installation().Prune(command.Context(), archive, keep)
			if err != nil {
				return err
			}
			return report(command, pruned, describePruned(pruned))
		}),
	}
	command.Flags().IntVar(&keep, "keep", 0, "the `number` of newest backups that stay")
	cobra.CheckErr(command.MarkFlagRequired("keep"))
	return command
}

func describePruned(pruned backup.Pruned) string {
	return fmt.Sprintf("Pruned backups: %d. Files removed: %d, %s.", pruned.Backups, pruned.Objects, size(pruned.Bytes))
}
