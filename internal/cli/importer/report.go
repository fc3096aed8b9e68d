package importer

import (
	"cmp"
	"slices"

	"albumen/internal/cli/client"
	"albumen/internal/media/scan"
)

// Report says what became of each file.
type Report struct {
	DryRun        bool        `json:"dryRun"`
	Uploaded      int         `json:"uploaded"` // and verified by the server
	UploadedBytes int64       `json:"uploadedBytes"`
	Duplicate     int         `json:"duplicate"`
	Remaining     int         `json:"remaining"` // after an interruption
	Albums        int         `json:"albumsCreated"`
	KeptDeleted   int         `json:"keptDeleted"`     // the skipped files that the user had deleted
	KeptOut       int         `json:"keptOutOfAlbums"` // the files that weren't put back into an album
	Audiences     []Audience  `json:"audiences"`
	Skipped       []scan.Note `json:"skippedFiles"`
	Failed        []scan.Note `json:"failedFiles"`
	Warnings      []scan.Note `json:"warnings"` // of files that are on the server
}

// Audience is who sees an album besides its owner.
type Audience struct {
	AlbumID string `json:"albumId,omitempty"` // empty until it is made
	Title   string `json:"title"`
	Members int    `json:"members"`
	Links   int    `json:"links"`
}

func (r *Report) sort() {
	r.Audiences = append([]Audience{}, r.Audiences...)
	for _, notes := range []*[]scan.Note{&r.Skipped, &r.Failed, &r.Warnings} {
		*notes = append([]scan.Note{}, *notes...) // [] in JSON, never null
		slices.SortFunc(*notes, func(a, b scan.Note) int { return cmp.Compare(a.Path, b.Path) })
	}
}

// advance tells Progress that the job has got as far as this offset.
func (r *run) advance(j *job, offset int64) {
	offset = min(offset, j.Size)
	if offset > j.shown {
		r.Progress(offset - j.shown)
		j.shown = offset
	}
}

func (r *run) finish(j *job, count func(*Report)) {
	r.advance(j, j.Size)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Remaining--
	count(&r.report)
}

func (r *run) skip(j *job, reason string) {
	r.finish(j, func(report *Report) {
		report.Skipped = append(report.Skipped, scan.Note{Path: j.Path, Reason: reason})
	})
}

func (r *run) leaveAlone(j *job, reason string) {
	r.finish(j, func(report *Report) {
		report.KeptDeleted++
		report.Skipped = append(report.Skipped, scan.Note{Path: j.Path, Reason: reason})
	})
}

func (r *run) fail(err error, jobs ...*job) {
	for _, j := range jobs {
		r.finish(j, func(report *Report) {
			r.refusals[j.known.SHA256] = err
			report.Failed = append(report.Failed, scan.Note{Path: j.Path, Reason: scan.Reason(err)})
		})
	}
}

func (r *run) succeed(j *job) {
	r.finish(j, func(report *Report) {
		if j.sent {
			report.Uploaded++
			report.UploadedBytes += j.Size
		} else {
			report.Duplicate++
		}
		if j.leftOut {
			report.KeptOut++
		}
		if warning := cmp.Or(j.warning, j.caveat); warning != nil {
			report.Warnings = append(report.Warnings, scan.Note{Path: j.Path, Reason: warning.Error()})
		}
		if j.sent && j.held.State == client.StateFailed {
			report.Warnings = append(report.Warnings, scan.Note{Path: j.Path, Reason: "stored, but can't be shown: " + j.held.Failure})
		}
	})
}

// postpone leaves a job to the next round.
func (r *run) postpone(j *job) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.again = append(r.again, j)
}

// startOver hashes and offers the files anew, unless that has failed too often.
func (r *run) startOver(why error, jobs ...*job) {
	for _, j := range jobs {
		j.attempts++
		if j.attempts == maxAttempts {
			r.fail(why, j)
			continue
		}
		j.known.Version = ""
		r.postpone(j)
	}
}

// refusal is why these bytes have failed already, if they have.
func (r *run) refusal(sha256 string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.refusals[sha256]
}
