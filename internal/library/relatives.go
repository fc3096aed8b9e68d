package library

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"albumen/internal/kit/text"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// A medium looks for its relatives whenever its evidence changes. Whichever arrives last finds the others, so the order doesn't matter.

// Evidence is what a file says of the shot that it belongs to. No edit changes it.
type Evidence struct {
	ContentID *string // shared by the still and the clip of a Live Photo
	BurstID   *string
	ShotAt    *int64 // as TakenLocal. It is never a file's time or a date from a name
	Serial    string // of the camera
}

func (e *Evidence) learn(file meta.Metadata) {
	if file.ContentID != "" {
		e.ContentID = new(text.Clip(file.ContentID, 128))
	}
	if file.BurstID != "" {
		e.BurstID = new(text.Clip(file.BurstID, 128))
	}
	// A day is no instant, and the time at which an editor saved a file is not that of the shot. A camera saves as it shoots.
	if taken := file.Taken; taken != nil && taken.Precision == meta.ToTheSecond && (!taken.LastSaved || file.Model != "") {
		e.ShotAt = new(taken.Clock.UnixMicro())
	}
	e.Serial = text.Clip(file.Serial, 64)
}

// joinRelatives pairs or stacks a medium that was just saved, if the change gave it new evidence.
func joinRelatives(tx *db.Tx, c change) error {
	m := c.after
	unchanged := c.before.State == m.State && reflect.DeepEqual(c.before.Evidence, m.Evidence)
	if unchanged || !m.Listed() || m.State == Processing {
		return nil
	}
	candidates, err := candidatesFor(tx.Conn, m)
	if err != nil {
		return fmt.Errorf("looking for the relatives of medium %s: %w", m.ID, err)
	}
	byTie := map[tie][]Medium{}
	for _, other := range candidates {
		bond := tieBetween(m, &other)
		byTie[bond] = append(byTie[bond], other)
	}
	if err := pair(tx, m, byTie[halves]); err != nil {
		return err
	}
	return stackByEvidence(tx, m, byTie[stacked])
}

// candidatesFor reads the media that share any evidence with one. They have only the fields that tell their ties.
func candidatesFor(conn db.Conn, m *Medium) ([]Medium, error) {
	byIndex := map[string]db.Match{}
	if m.ContentID != nil {
		byIndex["media_content"] = db.In("content_id", []string{*m.ContentID})
	}
	if m.BurstID != nil {
		byIndex["media_burst"] = db.In("burst_id", []string{*m.BurstID})
	}
	if m.ShotAt != nil {
		second := m.shot().Truncate(time.Second)
		from, to := second.Add(-longestBurstGap), second.Add(time.Second+longestBurstGap)
		byIndex["media_shot"] = db.Match{SQL: "shot_at BETWEEN ? AND ?", Args: []any{from.UnixMicro(), to.UnixMicro()}}
	}
	fields := func(c *Medium) []any {
		return []any{
			&c.ID, &c.Name, &c.Kind, &c.State, &c.MIME, &c.Make, &c.Model, &c.ClipID, &c.TrashedAt,
			&c.ContentID, &c.BurstID, &c.ShotAt, &c.Serial, &c.StackID, (*string)(&c.StackChoice),
		}
	}
	var candidates []Medium
	for index, where := range byIndex {
		where = where.And("user_id = ? AND id <> ? AND still_id = '' AND replaced_by = '' AND "+sameSource, m.UserID, m.ID, m.ID).
			And(isNotMissing)
		// The limit is for a camera whose clock stands still, which gives thousands of files one instant.
		found, err := db.All(conn, fields, `SELECT id, name, kind, state, mime, make, model, clip_id, trashed_at,
			content_id, burst_id, shot_at, camera_serial, stack_id, stack_choice FROM media`+conn.UseIndex(index)+
			"WHERE "+where.SQL+" LIMIT ?", append(where.Args, 5*MaxStack)...)
		if err != nil {
			return nil, err
		}
		candidates = slices.Concat(candidates, found)
	}
	return candidates, nil
}
