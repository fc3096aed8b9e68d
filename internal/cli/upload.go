package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"albumen/internal/cli/client"
	"albumen/internal/cli/importer"
	"albumen/internal/cli/ledger"
	"albumen/internal/media/scan"
)

// upload is one invocation of `albumen upload`.
type upload struct {
	*command
	importer importer.Importer
	options  scan.Options
	watch    bool
	interval time.Duration
	verbose  bool

	bar       *progress
	announced []string
}

func (c *command) upload() *cobra.Command {
	u := &upload{command: c}
	cmd := &cobra.Command{
		Use:   "upload PATH...",
		Short: "Upload files, folders, a Google Takeout, a copy of iCloud Photos or an export",
		Long: `Upload files, folders, a Google Takeout, a copy of iCloud Photos or an export.

Captions, keywords, dates and positions are read from XMP sidecars, Takeout's JSON files and iCloud's CSV files.
Name all the ZIPs from Google or Apple at once: what describes a photo may be in any of them.

A file counts as uploaded once the server has verified its bytes. After an interruption,
run the same command again: it carries on where it stopped.

What you deleted on the server, or took out of an album, stays so. What the server has lost is sent again.`,
		Example: `  albumen upload ~/Pictures
  albumen upload --album "Nepal 2024" /media/card/DCIM
  albumen upload --folder-albums ~/Pictures/*
  albumen upload ~/Downloads/takeout-*.zip
  albumen upload ~/Downloads/iCloud*.zip
  albumen upload --watch ~/Sync/Camera`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if cmd.Flags().Changed("album") && strings.TrimSpace(u.options.Album) == "" {
				return usageError("--album needs a title")
			}
			return u.run(cmd.Context(), paths)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&u.options.Album, "album", "a", "", "put everything into the album with this `title`, and make it if need be")
	flags.BoolVar(&u.options.FolderAlbums, "folder-albums", false, "turn the folders into nested albums")
	flags.BoolVarP(&u.watch, "watch", "w", false, "keep going as files appear")
	flags.DurationVar(&u.interval, "interval", 5*time.Second,
		"with --watch, the pause between scans, for which a new file must also stay unchanged")
	flags.BoolVar(&u.importer.KeepDeleted, "keep-deleted", true,
		"leave alone what you deleted or took out of an album; =false brings it back")
	flags.BoolVar(&u.importer.Verify, "verify", false, "have the server rehash the files that it has already, and send the damaged again")
	flags.DurationVar(&u.importer.VerifyPatience, "verify-for", 15*time.Minute, "how long to wait while the server verifies nothing")
	flags.BoolVarP(&u.verbose, "verbose", "v", false, "name every skipped file")
	c.transferFlags(cmd, &u.importer.Jobs, &u.importer.DryRun)
	_ = cmd.RegisterFlagCompletionFunc("album", c.completeAlbum) // the flag exists
	return cmd
}

func (u *upload) run(ctx context.Context, given []string) (err error) {
	switch {
	case u.watch && u.importer.DryRun:
		return usageError("--watch and --dry-run don't go together")
	case u.watch && !u.importer.KeepDeleted:
		return usageError("--watch never brings back what was deleted: run --keep-deleted=false once, without it")
	case u.interval <= 0:
		return usageError("--interval must be a time such as 5s")
	}
	paths, err := existing(given)
	if err != nil {
		return err
	}
	api, me, err := u.connect(ctx)
	if err != nil {
		return err
	}
	u.importer.Client, u.importer.UserID, u.importer.Patience = api, me.ID, u.patience
	u.importer.Room = me.Room()
	u.importer.Ledger, u.importer.Announce = u.openLedger(me.ID), u.announce
	defer func() { err = cmp.Or(err, u.importer.Ledger.Close()) }()

	look := func() *scan.Found { return scan.Paths(ctx, paths, u.options) }
	if u.watch {
		return u.keepWatching(ctx, look)
	}
	found := look()
	defer found.Close()
	u.bar = u.startProgress(found.Size(), true, "Uploading "+counted(len(found.Items), "file"), "The server is verifying")
	u.importer.Progress = u.bar.add
	report, err := u.importer.Run(ctx, found)
	u.bar.end()
	if err := cmp.Or(u.printReport(report), err, ctx.Err()); err != nil || len(report.Failed) == 0 {
		return err
	}
	return fmt.Errorf("%s failed", counted(len(report.Failed), "file"))
}

// existing checks the paths, and expands the patterns that the shells of Windows leave to the program.
func existing(given []string) (paths []string, err error) {
	for _, path := range given {
		_, missing := os.Stat(path)
		if missing == nil {
			paths = append(paths, path)
			continue
		}
		matches, _ := filepath.Glob(path) // what is no pattern matches nothing
		if len(matches) == 0 {
			return nil, usageError("%s: %s", path, scan.Reason(missing))
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}

// openLedger opens the account's ledger. The server's address is no part of its name, because that may change.
func (u *upload) openLedger(userID string) *ledger.Ledger {
	var opened *ledger.Ledger
	path, err := u.configPath("uploads-" + url.QueryEscape(userID) + ".log")
	if err == nil {
		opened, err = ledger.Open(path, u.importer.DryRun)
	}
	if err != nil {
		fmt.Fprintf(u.Err, "Warning: the next upload will read every file again (%s).\n", err)
		return &ledger.Ledger{}
	}
	return opened
}

// announce says who will see the files, once for each album and audience.
func (u *upload) announce(audience importer.Audience) {
	var others []string
	if audience.Members > 0 {
		others = append(others, "its "+counted(audience.Members, "member"))
	}
	if audience.Links > 0 {
		others = append(others, "the visitors of its "+counted(audience.Links, "link"))
	}
	line := fmt.Sprintf("Only you will see what joins the album %q.", audience.Title)
	if len(others) > 0 {
		line = fmt.Sprintf("The album %q is shared: %s will see what joins it.", audience.Title, strings.Join(others, " and "))
	}
	if !u.json && !slices.Contains(u.announced, line) {
		u.announced = append(u.announced, line)
		u.bar.clear()
		fmt.Fprintln(u.Out, line)
	}
}

func (u *upload) keepWatching(ctx context.Context, look func() *scan.Found) error {
	fmt.Fprintln(u.Err, "Watching for new files. Press Ctrl-C to stop.")
	u.importer.Progress = func(int64) {}
	return u.importer.Watch(ctx, u.interval, look, func(report importer.Report, err error) {
		_ = u.printReport(report) // the uploads matter more than their log
		if client.Transient(err) {
			fmt.Fprintln(u.Err, "The server can't be reached, and will be tried again:", printable(err.Error()))
		}
	})
}

func (u *upload) printReport(report importer.Report) error {
	return u.print(struct {
		importer.Report
		Skipped int `json:"skipped"`
		Failed  int `json:"failed"`
	}{report, len(report.Skipped), len(report.Failed)}, func() {
		if u.verbose {
			u.printNotes("skipped", report.Skipped)
		} else {
			u.printReasons("skipped", report.Skipped)
		}
		u.printNotes("warning", report.Warnings)
		u.printNotes("failed", report.Failed)
		if report.KeptDeleted+report.KeptOut > 0 {
			fmt.Fprintf(u.Out, "Left alone: %d deleted, %d taken out of an album. --keep-deleted=false brings them back.\n",
				report.KeptDeleted, report.KeptOut)
		}
		if report.DryRun && report.Remaining == 0 && len(report.Audiences) == 0 {
			fmt.Fprintln(u.Out, "Nothing would join an album that others see.")
		}
		verb, made := "uploaded", "created"
		if report.DryRun {
			verb, made = "to upload", "to create"
		}
		fmt.Fprintf(u.Out, "%d %s (%s), %d duplicate, %d skipped, %d failed",
			report.Uploaded, verb, size(report.UploadedBytes), report.Duplicate, len(report.Skipped), len(report.Failed))
		if report.Remaining > 0 {
			fmt.Fprintf(u.Out, ", %d not done yet", report.Remaining)
		}
		if report.Albums > 0 {
			fmt.Fprintf(u.Out, "; %s %s", counted(report.Albums, "album"), made)
		}
		fmt.Fprintln(u.Out)
	})
}
