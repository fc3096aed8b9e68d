package nightly

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"albumen/internal/account"
	"albumen/internal/config"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/webhook"
	"albumen/internal/store/db"
)

const (
	sendAgainAfter = 15 * time.Minute // if the URL didn't take it
	aDay           = 24 * time.Hour
)

// originalMended is no problem any more, but may be the first sign of a dying disk.
const originalMended = "original_mended"

// messages name no person, file or place, because a topic of ntfy may be public.
var messages = map[string]string{
	OriginalLost:      "An original is damaged or missing.",
	BackupFailed:      "The last backup failed.",
	BackupPaused:      "Backups have stopped until an admin saves their place again.",
	BackupLate:        "The backup is late.",
	BackupPassing:     "The backups are inside the container or in memory, and will be lost with it.",
	BackupLacking:     "The last backup lacks some originals.",
	DiskFilling:       "The library's disk is nearly full.",
	BackupDiskFilling: "The backups' disk is nearly full.",
	originalMended:    "A damaged or missing original was mended from the backup. Check the library's disk.",
}

var (
	errBadURL = fault.New(fault.Invalid, "invalid_notification_url", "A notification URL must look like https://ntfy.sh/TOPIC.")
	errNoURL  = fault.New(fault.Conflict, "no_notification_url", "Save a notification URL first.")
)

// Notify sends each problem that hasn't been sent since it began.
func (n *Nightly) Notify(ctx context.Context) error {
	n.notices.Lock()
	defer n.notices.Unlock()
	p, err := readPlan(n.DB.Primary(ctx))
	address := n.notifyURL(p)
	if err != nil || address == "" {
		return err
	}
	if begun, ended, err := n.news(ctx); len(begun)+len(ended) == 0 || err != nil {
		return err
	}
	return n.alone(ctx, "notify", func(ctx context.Context) error {
		// Another instance may have sent them since the first look.
		begun, ended, err := n.news(ctx)
		if len(ended) > 0 {
			_, err = n.DB.Exec(ctx, "DELETE FROM sent_problems WHERE problem IN (?)", ended)
		}
		for _, problem := range begun {
			err = errors.Join(err, n.send(ctx, address, problem))
		}
		return err
	})
}

// news compares the problems with those that were sent.
func (n *Nightly) news(ctx context.Context) (begun, ended []string, err error) {
	status, err := n.Status(ctx)
	if err != nil {
		return nil, nil, err
	}
	problems := status.Problems
	if status.MendedAt != nil && within(status.MendedAt.UnixMilli(), aDay) {
		problems = append(problems, originalMended)
	}
	sent, err := db.Map[string, int64](n.DB.Primary(ctx), "SELECT problem, sent_at FROM sent_problems")
	if err != nil {
		return nil, nil, err
	}
	for _, problem := range problems {
		if sent[problem] == 0 && n.notices.fresh(problem, sendAgainAfter) {
			begun = append(begun, problem)
		}
	}
	for problem, sentAt := range sent {
		// A disk may hover about the limit, and the backup that is under way may fail like the last.
		hovers := problem == DiskFilling && within(sentAt, aDay)
		mayReturn := hovers || (status.Running && (problem == BackupLate || problem == BackupFailed))
		if !slices.Contains(problems, problem) && !mayReturn {
			ended = append(ended, problem)
		}
	}
	return begun, ended, nil
}

func (n *Nightly) send(ctx context.Context, address, problem string) error {
	message := messages[problem]
	if n.Config.PublicURL != "" {
		message += " " + n.Config.PublicURL + "/admin?tab=backups"
	}
	err := webhook.Send(ctx, address, problem, message)
	if err == nil {
		_, err = n.DB.Exec(ctx, "INSERT INTO sent_problems (problem, sent_at) VALUES (?, ?)", problem, db.Now())
	}
	if err != nil {
		n.notices.noteTried(problem)
	}
	return err
}

// ChooseNotifyURL saves where problems are sent, or with "" that they aren't. A new URL hears of those that are still open.
func (n *Nightly) ChooseNotifyURL(ctx context.Context, admin account.Principal, address string) error {
	address = strings.TrimSpace(address)
	if n.Config.NotifyURL != "" {
		return errFixed
	}
	if address != "" && config.Origin(address) == "" {
		return errBadURL
	}
	return n.Accounts.Gravely(ctx, admin, func(tx *db.Tx) error {
		if err := tx.Exec("DELETE FROM sent_problems"); err != nil {
			return err
		}
		return tx.Exec("UPDATE backup_plan SET notify_url = ?", n.Keys.Seal(address))
	})
}

// TestNotification sends a message to the saved URL.
func (n *Nightly) TestNotification(ctx context.Context) error {
	p, err := readPlan(n.DB.Primary(ctx))
	if err != nil {
		return err
	}
	address := n.notifyURL(p)
	if address == "" {
		return errNoURL
	}
	const message = "This is a test. Problems with backups, originals and disks will arrive here."
	if err := webhook.Send(ctx, address, "test", message); err != nil {
		return fault.New(fault.Conflict, "notification_failed", "The notification wasn't taken: %v.", err)
	}
	return nil
}
