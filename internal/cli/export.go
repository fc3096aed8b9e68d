package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"albumen/internal/cli/exporter"
)

func (c *command) export() *cobra.Command {
	var e exporter.Exporter
	var startOver bool
	cmd := &cobra.Command{
		Use:   "export FOLDER",
		Short: "Write the whole library into a folder",
		Long: `Write the whole library into a folder.

Each original goes, byte for byte, to YEAR/YEAR-MONTH/NAME, with an XMP sidecar beside it.
albumen.json lists the albums. The trash is left out. A later export to the same folder
writes only what has changed, and "albumen upload FOLDER" makes the same library again.

If the server has lost something, as after a restore, the export keeps it, names it and fails.
"albumen upload FOLDER" puts it back.`,
		Example: `  albumen export /mnt/backup/photos
  albumen export --verify --prune /mnt/backup/photos`,
		Args: cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if !startOver {
				if err := c.requireDisk(args[0]); err != nil {
					return err
				}
			}
			return c.runExport(cmd.Context(), &e, args[0])
		},
	}
	cmd.Flags().BoolVar(&e.Verify, "verify", false, "hash the files that are there already, and replace damaged ones")
	cmd.Flags().BoolVar(&e.AlbumFolders, "album-folders", false, "also lay the albums out as folders, under Albums")
	cmd.Flags().BoolVar(&e.Prune, "prune", false, "delete the exported files of what was deleted for good")
	cmd.Flags().BoolVar(&e.TrustServer, "trust-server", false, "give up what the server has lost, as if you had deleted it")
	cmd.Flags().BoolVar(&startOver, "start-over", false, "go on though the disk that the folder was on isn't mounted")
	c.transferFlags(cmd, &e.Jobs, &e.DryRun)
	return cmd
}

func (c *command) runExport(ctx context.Context, e *exporter.Exporter, folder string) error {
	api, me, err := c.connect(ctx)
	if err != nil {
		return err
	}
	total := 0
	for _, shelf := range exporter.Shelves {
		count, err := api.Count(ctx, shelf)
		if err != nil {
			return err
		}
		total += count
	}
	bar := c.startProgress(int64(total), false, fmt.Sprintf("Exporting %d photos and videos", total), "Listing the albums")
	e.Client, e.UserID, e.Patience, e.Progress = api, me.ID, c.patience, func() { bar.add(1) }
	report, err := e.Run(ctx, folder)
	bar.end()
	if !e.DryRun {
		c.rememberDisk(folder)
	}
	if err != nil && report.Downloaded+report.Updated+len(report.Failed) == 0 {
		return err
	}
	switch err := cmp.Or(c.printExport(report), err); {
	case err != nil:
		return err
	case len(report.Lost) > 0:
		return fmt.Errorf("the server has lost %s or their details, which this export keeps. To put them back, run: albumen upload %q",
			counted(len(report.Lost), "file"), folder)
	case len(report.Failed) > 0:
		return fmt.Errorf("%s failed", counted(len(report.Failed), "file"))
	}
	return nil
}

func (c *command) printExport(report exporter.Report) error {
	return c.print(struct {
		exporter.Report
		Failed int `json:"failed"`
	}{report, len(report.Failed)}, func() {
		c.printNotes("warning", report.Warnings)
		c.printNotes("lost", report.Lost)
		c.printNotes("failed", report.Failed)
		downloaded, updated, pruned := "downloaded", "updated", "pruned"
		if report.DryRun {
			downloaded, updated, pruned = "to download", "to update", "to prune"
		}
		fmt.Fprintf(c.Out, "%d %s (%s), %d %s, %d unchanged, %d failed; %s", report.Downloaded, downloaded, size(report.DownloadedBytes),
			report.Updated, updated, report.Unchanged, len(report.Failed), counted(report.Albums, "album"))
		if len(report.Lost) > 0 {
			fmt.Fprintf(c.Out, "; %d lost by the server", len(report.Lost))
		}
		if report.Pruned > 0 {
			fmt.Fprintf(c.Out, "; %d %s", report.Pruned, pruned)
		}
		if report.Gone > 0 {
			fmt.Fprintf(c.Out, "; kept %s no longer in the library", counted(report.Gone, "file"))
		}
		fmt.Fprintln(c.Out)
	})
}
