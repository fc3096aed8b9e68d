package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"albumen/internal/app"
	"albumen/internal/ops/verify"
	"albumen/internal/store/mark"
)

// accepted is what going on with a store means for the media.
type accepted struct {
	Changed bool  `json:"changed"`
	Media   int64 `json:"media"`
	Lost    int   `json:"lost"`    // media that have no original there
	Unknown int   `json:"unknown"` // originals there that the database doesn't know
}

func init() {
	addReporting(root, &cobra.Command{
		Use:   "accept-store",
		Short: "Go on with the store that is there now, after a real loss",
		Long: "Make the folder or bucket that is there now this database's store, and record which originals it lacks.\n" +
			"Use it after a disk or the database was lost for good, never for a disk that is only unmounted. It removes nothing.",
		Args: cobra.NoArgs,
		RunE: app.RunOnExisting(acceptStore),
	})
}

func acceptStore(command *cobra.Command, a *app.App, _ []string) error {
	ctx := command.Context()
	refusal := a.Mark.Confirm(ctx)
	if refusal == nil {
		return report(command, accepted{}, "The store is this database's already.")
	}
	if !mark.IsAway(refusal) {
		return refusal
	}
	if err := a.Mark.Accept(ctx); err != nil {
		return err
	}
	// What is on record as lost can be uploaded again.
	found, err := a.Verifier().Run(ctx, verify.Options{Quick: true})
	if err != nil {
		return fmt.Errorf("the store is accepted, but run `storage-batch verify` to see what it lacks: %w", err)
	}
	result := accepted{Changed: true, Media: found.Media}
	for _, finding := range found.Findings {
		switch finding.Kind {
		case verify.MissingOriginal, verify.DamagedOriginal:
			result.Lost++
		case verify.UnknownOriginal:
			result.Unknown++
		}
	}
	return report(command, result,
		fmt.Sprintf("Accepted %s. Media: %d, without their originals: %d. Originals that the database doesn't know: %d.",
			a.Mark.Place, result.Media, result.Lost, result.Unknown),
		"`storage-batch verify --repair --from PLACE` brings files back from a backup, and makes the renditions again.")
}
