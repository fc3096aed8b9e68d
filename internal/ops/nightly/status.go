package nightly

import (
	"context"
	"errors"
	"slices"
	"syscall"
	"time"

	"albumen/internal/account"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

const (
	nightlyLateAfter = 36 * time.Hour
	// Nothing says how often an operator runs the command, so a weekly job must pass.
	commandLateAfter = 8 * 24 * time.Hour
)

// The problems, worst first.
const (
	OriginalLost      = "original_lost"
	BackupFailed      = "backup_failed"
	BackupPaused      = "backup_paused"
	BackupLate        = "backup_late"
	BackupPassing     = "backup_passing"
	BackupLacking     = "backup_lacking"
	DiskFilling       = "disk_filling"
	BackupDiskFilling = "backup_disk_filling"
)

// BackupSummary is the truth about the backups, in short. It counts those of `storage-batch backup` too.
type BackupSummary struct {
	LastAt    *time.Time `json:"lastAt" doc:"When the last backup ended; null before the first"`
	TestedAt  *time.Time `json:"testedAt" doc:"When a backup in that place last proved that it restores"`
	Exposure  Exposure   `json:"exposure,omitempty" enum:"disk,bucket,passing" doc:"It shares the library's disk or bucket, or won't last"`
	Scheduled bool       `json:"scheduled" doc:"The server has a place for nightly backups"`
	Running   bool       `json:"running" doc:"A nightly backup, its test or its pruning is under way, or was asked for"`
	Problems  []string   `json:"problems" doc:"Codes, worst first"`
}

// BackupFailure is why the last backup failed, or why none can run.
type BackupFailure struct {
	Code   string     `json:"code"`
	Detail string     `json:"detail"`
	At     *time.Time `json:"at,omitempty"`
}

// BackupStatus is all that admins see of the backups. It holds no secret.
type BackupStatus struct {
	BackupSummary
	Failure  *BackupFailure `json:"failure,omitempty"`
	Lacking  int64          `json:"lacking" doc:"The originals of which the last backup has no good copy"`
	Mended   int64          `json:"mended" doc:"The originals that were ever mended from the backup"`
	MendedAt *time.Time     `json:"mendedAt,omitempty"`
	NextAt   *time.Time     `json:"nextAt,omitempty"`

	Place      string   `json:"place"`
	Endpoint   string   `json:"endpoint"`
	Region     string   `json:"region"`
	HasKeys    bool     `json:"hasKeys" doc:"The keys of the bucket are saved"`
	Encrypted  bool     `json:"encrypted" doc:"A passphrase is set"`
	Notifies   bool     `json:"notifies" doc:"A notification URL is set"`
	Fixed      []string `json:"fixed" enum:"place,bucket,passphrase,notifications" doc:"What the settings decide"`
	KeptDays   int      `json:"keptDays"`
	KeptWeeks  int      `json:"keptWeeks"`
	KeptMonths int      `json:"keptMonths"`
}

// Status reads what is on record. It doesn't touch the place, whose disk may be asleep.
func (n *Nightly) Status(ctx context.Context) (BackupStatus, error) {
	conn := n.DB.Primary(ctx)
	p, planErr := readPlan(conn)
	all, recordsErr := readRecords(conn)
	lost, lostErr := library.HasWantedLoss(conn)
	running, leaseErr := n.Leases.Held(ctx, lease.Job{Name: runLease})
	if err := errors.Join(planErr, recordsErr, lostErr, leaseErr); err != nil {
		return BackupStatus{}, err
	}
	s := n.describe(p)
	newest, own := all.newest(), all.of(Place{Name: s.Place})
	s.LastAt, s.TestedAt, s.Exposure, s.Lacking = optional(newest.madeAt), optional(newest.testedAt), newest.exposure, newest.lacking

	_, stopped := n.scheduled(p)
	paused := s.Scheduled && stopped != nil
	s.Running = running || (stopped == nil && within(p.requestedAt, retryAfter))
	s.Failure = lastFailure(own, all)
	if paused {
		s.Failure = &BackupFailure{Code: fault.From(stopped).Code, Detail: stopped.Error()}
	}
	if zone, err := account.HomeZone(conn); err == nil && stopped == nil {
		s.NextAt = new(lastTime(n.Config.BackupAt, time.Now().In(zone)).AddDate(0, 0, 1).UTC())
	}

	late := newest.madeAt > 0 && !within(newest.madeAt, commandLateAfter)
	if s.Scheduled {
		late = isLate(p, own, running)
	}
	note := func(problem string, applies bool) {
		if applies {
			s.Problems = append(s.Problems, problem)
		}
	}
	note(OriginalLost, lost)
	note(BackupFailed, s.Failure != nil && !paused)
	note(BackupPaused, paused)
	note(BackupLate, late && s.Failure == nil)
	note(BackupPassing, newest.exposure == Passing)
	note(BackupLacking, newest.lacking > 0 && !lost)
	note(DiskFilling, slices.ContainsFunc(n.Places.Library, isFilling))
	note(BackupDiskFilling, newest.filling && newest.exposure != SameDisk)
	return s, nil
}

// describe fills in what was chosen.
func (n *Nightly) describe(p plan) BackupStatus {
	c := n.Config
	s := BackupStatus{
		Place: n.placeName(p), Encrypted: c.BackupPassphrase != "" || p.passphrase != "", Notifies: n.notifyURL(p) != "",
		Mended: p.mended, MendedAt: optional(p.mendedAt), Fixed: []string{},
		KeptDays: c.BackupKeep.Days, KeptWeeks: c.BackupKeep.Weeks, KeptMonths: c.BackupKeep.Months,
	}
	s.Scheduled, s.Problems = s.Place != "", []string{}
	if c.BackupTo == "" && !n.bucketIsFixed() {
		s.Endpoint, s.Region, s.HasKeys = p.endpoint, p.region, p.bucketKeys != ""
	}
	for part, fixed := range map[string]bool{
		"place": c.BackupTo != "", "bucket": n.bucketIsFixed(), "passphrase": c.BackupPassphrase != "", "notifications": c.NotifyURL != "",
	} {
		if fixed {
			s.Fixed = append(s.Fixed, part)
		}
	}
	slices.Sort(s.Fixed)
	return s
}

// lastFailure is that of the nightly backups' place, or else a recent one of the command. A place that was given up doesn't count.
func lastFailure(own record, all records) *BackupFailure {
	for _, r := range slices.Concat(records{own}, all) {
		if r.failedAt > 0 && (r.digest == own.digest || (r.failureCode == commandFailed && within(r.failedAt, commandLateAfter))) {
			return &BackupFailure{Code: r.failureCode, Detail: r.failure, At: optional(r.failedAt)}
		}
	}
	return nil
}

// isLate forgives a backup that is being caught up, but not for long, since it may hang.
func isLate(p plan, own record, running bool) bool {
	if running {
		return own.madeAt > 0 && !within(own.madeAt, commandLateAfter)
	}
	unheard := p.requestedAt > 0 && !within(p.requestedAt, retryAfter)
	return unheard || (own.madeAt > 0 && !within(own.madeAt, nightlyLateAfter))
}

// isFilling reports whether less than a twentieth of a folder's disk is free, and less than 50 GiB.
func isFilling(folder string) bool {
	var disk syscall.Statfs_t
	if err := syscall.Statfs(folder, &disk); err != nil {
		return false
	}
	block := int64(disk.Bsize) //nolint:unconvert // its type differs between systems
	return int64(disk.Bavail)*block < min(int64(disk.Blocks)*block/20, 50<<30)
}

func optional(at int64) *time.Time {
	if at == 0 {
		return nil
	}
	return new(db.Time(at))
}
