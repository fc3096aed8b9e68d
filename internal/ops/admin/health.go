package admin

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"time"

	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/media/confine"
	"albumen/internal/ops/nightly"
	"albumen/internal/pipeline"
	"albumen/internal/store/db"
)

// Overview is the installation in figures.
type Overview struct {
	Users      int           `json:"users"`
	Media      int64         `json:"media" doc:"Trash included; a Live Photo is one"`
	Processing int64         `json:"processing"`
	Failed     int64         `json:"failed"`
	Storage    quota.Storage `json:"storage" doc:"The sums over all accounts"`
	Queues     []Queue       `json:"queues"`

	Pending int64               `json:"pending" doc:"The media that wait for any stage, or to be checked against this release's"`
	Stages  []pipeline.Progress `json:"stages"`

	Backup nightly.BackupSummary `json:"backup"`

	Unconfined []string `json:"unconfined,omitempty" doc:"What this server lacks to confine its decoders: Landlock, seccomp or both"`
}

// Queue is one lane of background work.
type Queue struct {
	Name     string     `json:"name"`
	Waiting  int64      `json:"waiting"`
	Dead     int64      `json:"dead"`
	OldestAt *time.Time `json:"oldestAt,omitempty" doc:"Since when the oldest has waited"`
}

// Overview adds everything up.
func (a *Admin) Overview(ctx context.Context) (o Overview, err error) {
	totals, err := a.Library.Totals(ctx)
	if err != nil {
		return o, err
	}
	o = Overview{Users: totals.Users, Media: totals.Media, Processing: totals.Processing, Failed: totals.Failed, Storage: totals.Storage}
	o.Unconfined = confine.Lacking()
	o.Pending, err = a.Library.Pending(ctx, "")
	if err != nil {
		return o, err
	}
	o.Stages, err = a.Worker.Progress(ctx)
	if err != nil {
		return o, err
	}
	backup, err := a.Nightly.Status(ctx)
	if err != nil {
		return o, err
	}
	o.Backup = backup.BackupSummary
	depths, err := a.Outbox.Depths(ctx)
	for _, depth := range depths {
		queue := Queue{Name: depth.Lane, Waiting: depth.Waiting, Dead: depth.Dead}
		if depth.OldestAt > 0 {
			queue.OldestAt = new(db.Time(depth.OldestAt))
		}
		o.Queues = append(o.Queues, queue)
	}
	return o, err
}

// Failures lists up to 100 causes for which stages have failed. It names no medium.
func (a *Admin) Failures(ctx context.Context) ([]pipeline.Failure, error) {
	failures, err := a.Worker.Failures(ctx, 100)
	for i := range failures {
		failures[i].Cause = withoutURLs(failures[i].Cause)
	}
	return failures, err
}

// DeadLetter is an event that failed too often. Its payload isn't shown.
type DeadLetter struct {
	ID       string    `json:"id"`
	Topic    string    `json:"topic"`
	Attempts int       `json:"attempts"`
	Error    string    `json:"error"`
	DeadAt   time.Time `json:"deadAt"`
}

// DeadLetters lists them, oldest first.
func (a *Admin) DeadLetters(ctx context.Context, paging library.Paging) (page library.Page[DeadLetter], err error) {
	key, err := paging.After()
	if err != nil {
		return page, err
	}
	after, err := strconv.ParseInt(cmp.Or(key, "0"), 10, 64)
	if err != nil {
		return page, library.ErrBadCursor
	}
	dead, err := a.Outbox.DeadLetters(ctx, after, paging.Limit+1)
	letters := make([]DeadLetter, len(dead))
	for i, d := range dead {
		letters[i] = DeadLetter{
			ID: strconv.FormatInt(d.ID, 10), Topic: d.Topic, Attempts: d.Attempts,
			Error: withoutURLs(d.Error), DeadAt: db.Time(d.DeadAt),
		}
	}
	return library.PageOf(letters, paging.Limit, func(last *DeadLetter) string { return last.ID }), err
}

// Retry queues the dead letters with these IDs, or with nil all of them. It returns how many.
func (a *Admin) Retry(ctx context.Context, letterIDs []string) (int64, error) {
	var numbers []int64
	for _, letterID := range letterIDs {
		if number, err := strconv.ParseInt(letterID, 10, 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	if letterIDs != nil && len(numbers) == 0 {
		return 0, nil
	}
	return a.Outbox.Replay(ctx, numbers...)
}

var anyURL = regexp.MustCompile(`(?i)https?://[^\s"']+`)

// withoutURLs guards against an error that quotes the signed URL which it was reading.
func withoutURLs(message string) string { return anyURL.ReplaceAllString(message, "[URL]") }
