package library

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"albumen/internal/account/revocation"
	"albumen/internal/kit/fault"
	"albumen/internal/library/people"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
	"albumen/internal/store/outbox"
)

// peopleSwitched carries on the erasing or the looking again, in steps that a restart doesn't lose. Its payload is a switchStep.
var peopleSwitched = outbox.Topic{Name: "people.switched", Lane: outbox.Background}

type switchStep struct {
	After string `json:"after"` // the hash of the last medium that was handed back to the stages
}

// PeopleSetting is a user's choice.
type PeopleSetting struct {
	On bool `json:"on" doc:"Turning it off erases the caller's faces, people and corrections"`
}

// PeopleSetting reads whether the caller has people on.
func (l *Library) PeopleSetting(ctx context.Context, caller Caller) (PeopleSetting, error) {
	off, err := people.Off(l.db.Primary(ctx), caller.UserID)
	return PeopleSetting{On: !off}, err
}

// WantedBy returns the tasks without the one for faces, if the user has turned people off.
func (l *Library) WantedBy(ctx context.Context, userID string, tasks []recognition.Task) ([]recognition.Task, error) {
	off, err := people.Off(l.db.Primary(ctx), userID)
	return slices.DeleteFunc(slices.Clone(tasks), func(task recognition.Task) bool { return off && task == recognition.Faces }), err
}

// SwitchPeople turns people off, which erases them, or on again, which has every medium looked at again.
func (l *Library) SwitchPeople(ctx context.Context, caller Caller, wanted PeopleSetting) (err error) {
	defer fault.While(&err, "switching people")
	userID := caller.UserID
	// An earlier erasing must be complete before anything new is added.
	if err := l.eraseWhileOff(ctx, userID); err != nil {
		return err
	}
	err = l.db.TxFor(ctx, userID, func(tx *db.Tx) error {
		off, err := people.Off(tx.Conn, userID)
		if err != nil || off != wanted.On {
			return err
		}
		if err := people.SetOff(tx, userID, !wanted.On); err != nil {
			return err
		}
		if wanted.On {
			return l.lookAgain(tx, userID, switchStep{})
		}
		// Turning them on again doesn't lift this: an older database still has the ones that were erased.
		if err := revocation.End(tx, revocation.People, userID); err != nil {
			return err
		}
		return l.outbox.Add(tx, peopleSwitched, userID, switchStep{})
	})
	if err != nil {
		return err
	}
	return l.eraseWhileOff(ctx, userID)
}

// ErasePeopleAgain turns a user's people off in a database from before the user did.
func ErasePeopleAgain(tx *db.Tx, userID string) error {
	known, err := tx.Exists("SELECT 1 FROM users WHERE id = ?", userID)
	if err != nil || !known {
		return err
	}
	err = people.SetOff(tx, userID, true)
	for more := true; more && err == nil; {
		more, err = people.EraseSome(tx, userID)
	}
	return err
}

func (l *Library) followSwitch(ctx context.Context, event outbox.Event) error {
	var step switchStep
	if err := json.Unmarshal(event.Payload, &step); err != nil {
		return fmt.Errorf("read the event: %w", err)
	}
	var err error
	if step.After == "" {
		err = l.eraseWhileOff(ctx, event.UserID)
	} else {
		err = l.db.TxFor(ctx, event.UserID, func(tx *db.Tx) error { return l.lookAgain(tx, event.UserID, step) })
	}
	if errors.Is(err, db.ErrUserGone) {
		return nil
	}
	return err
}

func (l *Library) eraseWhileOff(ctx context.Context, userID string) (err error) {
	for more := true; more && err == nil; {
		err = l.db.TxFor(ctx, userID, func(tx *db.Tx) error {
			more = false
			off, err := people.Off(tx.Conn, userID)
			if err != nil || !off {
				return err
			}
			more, err = people.EraseSome(tx, userID)
			return err
		})
	}
	return err
}

// erasePeople drops a deleted account's people at once, which is far quicker than medium by medium.
func (l *Library) erasePeople(ctx context.Context, userID string) (err error) {
	for more := true; more && err == nil; {
		err = l.db.Tx(ctx, func(tx *db.Tx) (err error) {
			more, err = people.EraseSome(tx, userID)
			return err
		})
	}
	return err
}

// lookAgain makes the faces and the metadata of some media due, since the names inside the files were erased too.
func (l *Library) lookAgain(tx *db.Tx, userID string, step switchStep) error {
	const atOnce = 100
	off, err := people.Off(tx.Conn, userID)
	if err != nil || off {
		return err
	}
	hashes, err := db.Column[string](tx.Conn, "SELECT sha256 FROM media WHERE user_id = ? AND sha256 > ? ORDER BY sha256 LIMIT ?",
		userID, step.After, atOnce)
	if err != nil || len(hashes) == 0 {
		return err
	}
	last := hashes[len(hashes)-1]
	ids, err := db.Column[string](tx.Conn, "SELECT id FROM media WHERE user_id = ? AND sha256 > ? AND sha256 <= ?",
		userID, step.After, last)
	if err != nil {
		return err
	}
	err = modify(tx, ids, func(m *Medium) error {
		for _, stage := range []string{MetadataStage, string(recognition.Faces)} {
			if m.Stage(stage).State == Done {
				m.SetStageState(stage, Due)
				m.edition = 0
			}
		}
		return m.tagFromKeptSidecar(tx)
	})
	if err != nil || len(hashes) < atOnce {
		return err
	}
	return l.outbox.Add(tx, peopleSwitched, userID, switchStep{After: last})
}
