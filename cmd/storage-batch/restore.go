package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"albumen/internal/app"
	"albumen/internal/ops/backup"
)

func init() {
	var options backup.Options
	var id string
	command := &cobra.Command{
		Use:   "restore PLACE",
		Short: "Fill an installation from a backup or a snapshot",
		Long: "Fill the installation that the ALBUMEN_* variables describe, whichever profile the backup came from.\n" +
			"Stop its servers first. Every original is checked. After an interruption, run it again.",
		Example: "  storage-batch restore /mnt/backup/albumen\n  storage-batch restore data/snapshots/daily-2027-01-02.db --overwrite",
		Args:    cobra.ExactArgs(1),
		RunE: app.Run(func(command *cobra.Command, a *app.App, args []string) error {
			restored, err := restore(command, a, args[0], id, options)
			if err != nil {
				return err
			}
			lines := append(describeCopy("Restored "+restored.ID, restored.Result),
				"What is in the trash now stays there until its owner empties it.",
				"Everyone must log in again, and is asked to review their links, members and tokens.")
			if options.Overwrite {
				lines = append(lines, "Originals that are newer than that were kept: `storage-batch verify --adopt` brings them back.")
			}
			return errors.Join(report(command, restored, lines...), losses(restored.Result))
		}),
	}
	command.Flags().StringVar(&id, "backup", "", "the `ID` of another backup than the newest")
	command.Flags().BoolVar(&options.LeaveFolders, "leave-folders", false,
		"don't copy into the store the originals that aren't in their connected folders now")
	addInstallFlags(command, &options)
	addReporting(root, command)
}

func restore(command *cobra.Command, a *app.App, place, id string, options backup.Options) (backup.Made, error) {
	if info, err := os.Stat(place); err == nil && !info.IsDir() && id == "" {
		result, err := a.Installation().RestoreSnapshot(command.Context(), place, options)
		return backup.Made{ID: info.Name(), Result: result}, err
	}
	archive, err := app.OpenArchive(command.Context(), a.Config, place, false)
	if err != nil {
		return backup.Made{}, err
	}
	return a.Installation().Restore(command.Context(), archive, id, options)
}
