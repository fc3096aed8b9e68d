package library

import (
	"context"
	"fmt"

	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// Behind returns, by owner, up to limit media that haven't been held against this release's stages.
// They come in order of capture, so that one batch rewrites few blocks of the search index.
func (l *Library) Behind(ctx context.Context, limit int) (map[string][]string, error) {
	conn := l.db.Primary(ctx)
	return db.Grouped(conn, "SELECT user_id, id FROM media"+conn.UseIndex("media_stages")+
		"WHERE stages_edition < ? ORDER BY stages_edition, stages_state, user_id, taken_local LIMIT ?", l.Edition, limit)
}

// Stranded returns, by owner, the media that wait for a stage though their owner has no event at all.
// That happens when a server of a release before schema 7 does the work, and records nothing.
func (l *Library) Stranded(ctx context.Context) (map[string][]string, error) {
	const strandedAtOnce = 5000
	conn, waiting := l.db.Primary(ctx), l.inStates(Waiting)
	userIDs, err := db.Column[string](conn, "SELECT DISTINCT user_id"+fromStages(conn, waiting), waiting.Args...)
	if err != nil {
		return nil, fmt.Errorf("find whose media wait: %w", err)
	}
	stranded := map[string][]string{}
	for _, userID := range userIDs {
		own := waiting.And("user_id = ?", userID)
		// The list comes first, so that it has no upload that arrives after the look at the outbox.
		ids, err := db.Column[string](conn, "SELECT id"+fromStages(conn, own)+" LIMIT ?", append(own.Args, strandedAtOnce)...)
		if err != nil {
			return nil, fmt.Errorf("list the media that wait: %w", err)
		}
		held, err := outbox.Holds(conn, userID)
		if err != nil {
			return nil, fmt.Errorf("look for a user's events: %w", err)
		}
		if !held {
			stranded[userID] = ids
		}
	}
	return stranded, nil
}

// AnyInState reports whether any medium's most urgent stage is in that state.
func (l *Library) AnyInState(ctx context.Context, state StageState) (bool, error) {
	conn, where := l.db.Primary(ctx), l.inStates(state)
	return conn.Exists("SELECT 1"+fromStages(conn, where), where.Args...)
}

// EachInState visits the media whose most urgent stage is in one of the states. Visit must run no statement.
// Besides their stages, the media have only their IDs, owners, types and times of upload.
func (l *Library) EachInState(ctx context.Context, states []StageState, visit func(*Medium)) error {
	conn, where := l.db.Primary(ctx), l.inStates(states...)
	err := conn.Each(func(row db.Scanner) error {
		var m Medium
		err := row.Scan(append(m.stageFields(), &m.ID, &m.UserID, &m.MIME, &m.UploadedAt)...)
		visit(&m)
		return err
	}, "SELECT "+stageColumns+", id, user_id, mime, uploaded_at"+fromStages(conn, where), where.Args...)
	if err != nil {
		return fmt.Errorf("read the records of stages: %w", err)
	}
	return nil
}

// TallyStages counts the media that are behind, wait or have failed, by their records. The media that it visits have no other field.
func (l *Library) TallyStages(ctx context.Context, visit func(m *Medium, count int64)) error {
	conn := l.db.Primary(ctx)
	for _, where := range l.behindOr(Waiting, Blocked, Refused) {
		err := conn.Each(func(row db.Scanner) error {
			var m Medium
			var count int64
			err := row.Scan(append(m.stageFields(), &count)...)
			visit(&m, count)
			return err
		}, "SELECT "+stageColumns+", COUNT(*)"+fromStages(conn, where)+" GROUP BY "+stageColumns, where.Args...)
		if err != nil {
			return fmt.Errorf("count the records of stages: %w", err)
		}
	}
	return nil
}

// stageColumns are all that Stage reads.
const stageColumns = "state, playback, stages"

func (m *Medium) stageFields() []any { return []any{&m.State, (*string)(&m.Playback), &m.stages} }

// Pending counts the media that wait for a stage, or haven't been held against this release's stages yet.
// An empty user ID stands for everyone. A medium whose stage has failed doesn't wait.
func (l *Library) Pending(ctx context.Context, userID string) (int64, error) {
	var total int64
	conn := l.db.Primary(ctx)
	for _, where := range l.behindOr(Waiting) {
		if userID != "" {
			where = where.And("user_id = ?", userID)
		}
		count, err := db.Value[int64](conn, "SELECT COUNT(*)"+fromStages(conn, where), where.Args...)
		if err != nil {
			return 0, fmt.Errorf("count the media that wait for a stage: %w", err)
		}
		total += count
	}
	unrecognised, err := l.pendingRecognition(ctx, userID)
	if err != nil {
		return 0, err
	}
	// Grouping follows a stage, so it is counted after them. Its photos are mostly among those that wait anyway.
	ungrouped, err := countUngrouped(conn, userID)
	if err != nil {
		return 0, fmt.Errorf("count the photos that wait for grouping: %w", err)
	}
	return max(total+unrecognised, ungrouped), nil
}

// behindOr matches the media that are behind, and then the others that are in one of the states.
// In that order, a medium that is planned between two queries is counted twice and not missed.
func (l *Library) behindOr(states ...StageState) []db.Match {
	return []db.Match{inEditions(0, l.Edition-1, statesByUrgency...), inEditions(l.Edition, l.Edition, states...)}
}

func (l *Library) inStates(states ...StageState) db.Match { return inEditions(0, l.Edition, states...) }

// inEditions names each edition, so that the engine seeks to the state and the user within it.
func inEditions(first, last int, states ...StageState) db.Match {
	editions := []int{first}
	for edition := first + 1; edition <= last; edition++ {
		editions = append(editions, edition)
	}
	byState := db.In("stages_state", states)
	return db.In("stages_edition", editions).And(byState.SQL, byState.Args...)
}

func fromStages(conn db.Conn, where db.Match) string {
	return " FROM media" + conn.UseIndex("media_stages") + "WHERE " + where.SQL
}
