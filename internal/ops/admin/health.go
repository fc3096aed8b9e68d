package admin

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"time"

	"albumen/internal/library"
	"albumen/internal/library/quota"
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
	conn := a.DB.Primary(ctx)
	var promised float64 // generous limits can add up past an integer
	err = conn.Row(`SELECT COUNT(*), COALESCE(SUM(COALESCE(q.limit_bytes, ?) * 1e0), 0), COALESCE(SUM(q.used_bytes), 0), COALESCE(SUM(q.reserved_bytes), 0)
		FROM users u LEFT JOIN quotas q ON q.user_id = u.id WHERE u.deleted_at IS NULL`, a.DefaultQuota).
		Scan(&o.Users, &promised, &o.Storage.UsedBytes, &o.Storage.ReservedBytes)
	if err != nil {
		return o, err
	}
	o.Storage.LimitBytes = int64(min(promised, 1<<62))
	if o.Media, err = countMedia(conn); err != nil {
		return o, err
	}
	err = conn.Row("SELECT COALESCE(SUM(state = ?), 0), COALESCE(SUM(state = ?), 0) FROM media"+conn.UseIndex("media_state")+"WHERE state IN (?)",
		library.Processing, library.Failed, []string{library.Processing, library.Failed}).Scan(&o.Processing, &o.Failed)
	if err != nil {
		return o, err
	}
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

// countMedia adds up the counts by month of the shelves, which is far less to read than the media.
func countMedia(conn db.Conn) (total int64, err error) {
	userIDs, err := db.Column[string](conn, "SELECT id FROM users WHERE deleted_at IS NULL")
	if err != nil {
		return 0, err
	}
	var shelves []string
	for _, userID := range userIDs {
		shelves = append(shelves, library.Main.ListID(userID), library.Archive.ListID(userID), library.Trash.ListID(userID))
	}
	for some := range slices.Chunk(shelves, library.MaxBatch) {
		count, err := db.Value[int64](conn, "SELECT COALESCE(SUM(total), 0) FROM list_months WHERE list_id IN (?)", some)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}

// Failure counts the media that can't be shown for one cause.
type Failure struct {
	Cause    string    `json:"cause"`
	MIME     string    `json:"mime" doc:"Empty if unknown"`
	Count    int64     `json:"count"`
	Owners   int64     `json:"owners"`
	LatestAt time.Time `json:"latestAt" doc:"When the last of them was uploaded"`
}

// Failures lists the 100 commonest causes. It names no medium.
func (a *Admin) Failures(ctx context.Context) ([]Failure, error) {
	failures, err := db.All(a.DB.Primary(ctx), func(f *Failure) []any { return []any{&f.Cause, &f.MIME, &f.Count, &f.Owners, db.AsTime(&f.LatestAt)} },
		`SELECT failure, mime, COUNT(*) AS total, COUNT(DISTINCT user_id), MAX(uploaded_at) FROM media WHERE state = ?
		GROUP BY failure, mime ORDER BY total DESC, failure LIMIT 100`, library.Failed)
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
		letters[i] = DeadLetter{ID: strconv.FormatInt(d.ID, 10), Topic: d.Topic, Attempts: d.Attempts, Error: withoutURLs(d.Error), DeadAt: db.Time(d.DeadAt)}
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
