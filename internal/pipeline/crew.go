package pipeline

import (
	"context"
	"fmt"
	"hash/crc32"
	"log/slog"
	"slices"
	"time"

	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

// announcementLifetime is how long the others count on a server that has gone silent.
const announcementLifetime = 30 * time.Second

// Crew is how the servers of one installation learn which models the others have, and divide the media between them.
// Nothing depends on it for being right: at worst two of them look at the same picture.
type Crew struct {
	DB    *db.DB
	ID    string // of this server, for as long as it runs
	Works bool   // this server recognises, if it has models
	Alone bool   // no other server can share the database, so nothing is announced
}

type crewMember struct {
	id    string
	tasks db.JSON[[]recognition.Task]
}

// keepAnnouncing tells the others of this server's tasks until the context ends. Without any it writes nothing.
func (c Crew) keepAnnouncing(ctx context.Context, installed func() []recognition.Task, log *slog.Logger) {
	if c.Alone {
		return
	}
	var announced []recognition.Task
	var announcedAt time.Time
	for ; ctx.Err() == nil; pause(ctx, time.Second) {
		tasks := installed()
		if slices.Equal(tasks, announced) && (len(tasks) == 0 || time.Since(announcedAt) < announcementLifetime/3) {
			continue
		}
		announced, announcedAt = tasks, time.Now()
		if err := c.announce(ctx, tasks); err != nil && ctx.Err() == nil {
			log.Error("can't tell the other servers of the models", "error", err)
		}
	}
	if len(announced) > 0 {
		leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = c.announce(leaving, nil) // otherwise it expires
	}
}

func (c Crew) announce(ctx context.Context, tasks []recognition.Task) error {
	return c.DB.Tx(ctx, func(tx *db.Tx) error {
		err := tx.Exec("DELETE FROM recognisers WHERE id = ? OR NOT "+c.isCurrent(), c.ID)
		if err != nil || len(tasks) == 0 {
			return err
		}
		return tx.Exec("INSERT INTO recognisers (id, tasks, expires_at) VALUES (?, ?, "+tx.Clock()+" + ?)",
			c.ID, db.JSON[[]recognition.Task]{V: tasks}, announcementLifetime.Milliseconds())
	})
}

// isCurrent also leaves out an announcement that was made while the clock was ahead.
func (c Crew) isCurrent() string {
	return fmt.Sprintf("(expires_at - %s BETWEEN 0 AND %d)", c.DB.Clock(), 2*announcementLifetime.Milliseconds())
}

func (c Crew) others(ctx context.Context) ([]crewMember, error) {
	if c.Alone {
		return nil, nil
	}
	others, err := db.All(c.DB.Primary(ctx), func(m *crewMember) []any { return []any{&m.id, &m.tasks} },
		"SELECT id, tasks FROM recognisers WHERE id <> ? AND "+c.isCurrent(), c.ID)
	if err != nil {
		return nil, fmt.Errorf("ask which servers have models: %w", err)
	}
	return others, nil
}

func (c Crew) tasksOfOthers(ctx context.Context) ([]recognition.Task, error) {
	others, err := c.others(ctx)
	var tasks []recognition.Task
	for _, other := range others {
		tasks = append(tasks, other.tasks.V...)
	}
	return tasks, err
}

// share is the part of all media that falls to one of the servers that have the same models.
type share struct{ position, servers int }

func (s share) has(mediaID string) bool {
	return int(crc32.ChecksumIEEE([]byte(mediaID))>>1)%s.servers == s.position
}

func (c Crew) shareOf(ctx context.Context, tasks []recognition.Task) (share, error) {
	others, err := c.others(ctx)
	own := share{servers: 1}
	for _, other := range others {
		if !slices.Equal(other.tasks.V, tasks) {
			continue
		}
		own.servers++
		if other.id < c.ID {
			own.position++
		}
	}
	return own, err
}
