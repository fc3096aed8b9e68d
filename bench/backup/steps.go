package main

import (
	"context"
	"fmt"
	"os"

	"albumen/bench/stopwatch"
)

// steps run in a folder with the installation in data/. Each finds it as the one before left it.
// The copies stay until the end: removing thousands of files slows the making of the next.
func (in *installation) steps(ctx context.Context) []stopwatch.Step {
	all, tenth := in.count, in.count/10
	copied := func(count int) string { return fmt.Sprintf("Originals copied now: %d,", count) }
	checked := func(findings, repaired, queued int) string {
		return fmt.Sprintf("Findings: %d, repaired: %d, queued: %d.", findings, repaired, queued)
	}
	holdsTheRest := func(store string) string {
		const originals = "-name by-date -prune -o -type f ! -name .installation -print" // neither second names nor the store's mark
		return fmt.Sprintf("test $(find %s/originals %s | wc -l) = %d", store, originals, all-tenth)
	}
	cache, _ := os.UserCacheDir() // without one, the step that needs it fails
	inCopy := []string{"ALBUMEN_DATA_DIR=restored"}
	return []stopwatch.Step{
		{Line: "storage-api settings", Expect: "ALBUMEN_DATA_DIR"},
		{Line: "storage-api openapi", Expect: `"paths"`},
		{Line: "storage-api doctor", Expect: "ok "},
		{Line: "storage-api reset-password " + email, Expect: "/reset#"},
		{Line: "storage-api models", Expect: "SigLIP"},
		{
			// The files are those that `make test-models` has fetched, so this times no download.
			Line: "storage-api models install --from published", Environment: []string{"ALBUMEN_MODELS_DIR=models"},
			Before: fmt.Sprintf("ln -s %q published && test -d published/", cache+"/albumen/models/published"),
			Expect: "Installed: SigLIP",
		},

		{Line: "find data/files/originals -name by-date -prune -o -type f -exec sha256sum {} +", Baseline: true},
		{Line: "storage-batch verify", Expect: fmt.Sprintf("Checked %d media", all)},
		{Line: "storage-batch verify --quick", Expect: fmt.Sprintf("Checked %d media", all)},

		{Line: "cp -r --preserve=links data copy && sync -f copy", Baseline: true},
		{Line: "storage-batch backup backups", Note: "the first", Expect: copied(all)},
		{Line: "storage-batch backup backups", Note: "nothing new", Expect: copied(0)},
		{Line: "storage-batch backup backups --rehash", Expect: copied(0)},
		{Line: "storage-batch backup list backups", Expect: fmt.Sprintf(" %d ", all)},
		{Line: "storage-batch restore backups", Environment: inCopy, Expect: copied(all)},
		{Line: "storage-batch restore backups --overwrite", Note: "the files are there", Environment: inCopy, Expect: copied(0)},
		{
			Line: "storage-batch restore snapshot.db --overwrite", Environment: inCopy, Expect: fmt.Sprintf("%d media", all),
			Before: "cp restored/snapshots/before-restore-*.db snapshot.db",
		},
		{Line: "storage-batch move --to target.env", Before: "echo ALBUMEN_DATA_DIR=moved > target.env", Expect: copied(all)},
		{Line: "storage-batch move --to target.env --files-only", Before: "echo ALBUMEN_DATA_DIR=ahead > target.env", Expect: copied(all)},
		{Line: "storage-batch move --to target.env --quick", Note: "after that", Expect: copied(0)},
		{
			Line: "storage-batch verify --repair --from backups", Note: "a tenth is missing",
			Prepare: in.with(ctx, in.loseOriginals), Expect: checked(tenth, tenth, 0),
		},
		{Line: "storage-batch accept-store", Note: "nothing is missing"},

		{Line: "storage-api", Note: "start and stop", Endless: true, Expect: "Albumen is ready"},
		{Line: "storage-batch", Note: "nothing to do"},
		{Line: "storage-batch", Note: "a tenth was deleted", Prepare: in.with(ctx, in.deleteMedia), After: holdsTheRest("data/files")},
		{
			Line: "storage-batch backup prune backups --keep 1", Note: "after that",
			Before: "storage-batch backup backups", After: holdsTheRest("backups/objects"),
		},
		{
			Line: "storage-batch verify --adopt", Note: "a tenth is unknown",
			Prepare: in.with(ctx, in.strewOriginals), Expect: checked(tenth, 0, tenth),
		},
		{
			Line: "storage-batch dead-letters", Note: "one for each medium",
			Prepare: in.with(ctx, in.killEvents), Expect: fmt.Sprintf("Dead events: %d.", all),
		},
		{Line: "storage-batch dead-letters replay --all", Expect: fmt.Sprintf("Replayed: %d.", all)},
	}
}
