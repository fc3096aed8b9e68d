package main

import (
	"encoding/json"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"albumen/internal/ops/backup"
)

// addReporting adds a subcommand that takes --json.
func addReporting(parent, command *cobra.Command) {
	command.Flags().Bool("json", false, "print the result as JSON")
	parent.AddCommand(command)
}

// report prints the result as JSON if that was asked for, and otherwise the lines.
func report(command *cobra.Command, result any, lines ...string) error {
	if asJSON, _ := command.Flags().GetBool("json"); asJSON {
		encoder := json.NewEncoder(command.OutOrStdout())
		encoder.SetIndent("", "  ")
		return encoder.Encode(result)
	}
	for _, line := range lines {
		if _, err := fmt.Fprintln(command.OutOrStdout(), line); err != nil {
			return err
		}
	}
	return nil
}

func size(bytes int64) string { return humanize.IBytes(uint64(bytes)) }

func describeCopy(done string, result backup.Result) (lines []string) {
	for _, lost := range result.Lost {
		lines = append(lines, fmt.Sprintf("lost  %s  %s", lost.Key, lost.Detail))
	}
	lines = append(lines, fmt.Sprintf("%s: %d media, %s. Originals copied now: %d, %s.",
		done, result.Media, size(result.Bytes), result.Copied, size(result.CopiedBytes)))
	return append(lines, describeInPlace(result.InPlace)...)
}

func describeInPlace(tally backup.InPlace) (lines []string) {
	for _, kind := range []struct {
		count int64
		what  string
	}{
		{tally.Included, "are included"},
		{tally.Skipped, "are NOT included, because of --skip-folders"},
		{tally.Missing, "went missing before a backup had them"},
		{tally.Changed, "have changed since the last scan, and are left to a later backup"},
		{tally.Away, "can't be read there, and are NOT in the backup"},
		{tally.Left, "stay there"},
		{tally.Rescued, "weren't there, and are now in the store like uploads"},
	} {
		if kind.count > 0 {
			lines = append(lines, fmt.Sprintf("Originals in connected folders that %s: %d.", kind.what, kind.count))
		}
	}
	return lines
}

// losses returns an error if a copy finished without some originals.
func losses(result backup.Result) error {
	lacking := int64(len(result.Lost)) + result.InPlace.Away
	if lacking == 0 {
		return nil
	}
	return fmt.Errorf("finished, but there was no good copy of %d of the originals; all else is in place", lacking)
}

func addInstallFlags(command *cobra.Command, options *backup.Options) {
	command.Flags().BoolVar(&options.Overwrite, "overwrite", false, "replace the accounts and libraries that are there; no file is removed")
	command.Flags().BoolVar(&options.Quick, "quick", false,
		"trust the originals that are there already by their size, instead of rehashing them")
}
