package config

import (
	"errors"
	"fmt"
	"time"
)

// Operators is the settings of the checks and the backups.
type Operators struct {
	// How the slow check looks at originals: hashes, sizes or off. auto is hashes on disk and sizes on S3, which bills for reading.
	RollingCheck Depth `env:"ROLLING_CHECK" envDefault:"auto"`

	// Where the server backs up each night: a folder, or s3://bucket/prefix. With this set, the admin page can't choose another place.
	BackupTo string `env:"BACKUP_TO"`
	// Encrypts backups, and opens encrypted ones. Keep a copy away from this machine: without it, nobody can restore them.
	BackupPassphrase string `env:"BACKUP_PASSPHRASE"`
	// When the nightly backup begins, in the time zone of the first admin's account.
	BackupAt TimeOfDay `env:"BACKUP_AT" envDefault:"03:15"`
	// For how many days, weeks and months one nightly backup is kept.
	BackupKeep Periods `env:"BACKUP_KEEP" envDefault:"7,4,12"`
	// Gets a POST when a backup fails or is late, an original is damaged or a disk fills up: a topic of ntfy, or a webhook.
	NotifyURL Webhook `env:"NOTIFY_URL"`
	// The S3 server of a backup at s3://bucket/prefix. With no BACKUP_S3 setting at all, the installation's own S3 settings apply.
	BackupS3Endpoint string `env:"BACKUP_S3_ENDPOINT"`
	// The region of the backup's bucket.
	BackupS3Region string `env:"BACKUP_S3_REGION"`
	// The key to the backup's bucket.
	BackupS3AccessKey string `env:"BACKUP_S3_ACCESS_KEY"`
	// Goes with that access key.
	BackupS3SecretKey string `env:"BACKUP_S3_SECRET_KEY"`
}

// TimeOfDay is a reading of a wall clock.
type TimeOfDay struct{ Hour, Minute int }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *TimeOfDay) UnmarshalText(text []byte) error {
	parsed, err := time.Parse("15:04", string(text))
	if err != nil {
		return fmt.Errorf("%q is no time of day; write it like 03:15", text)
	}
	t.Hour, t.Minute = parsed.Hour(), parsed.Minute()
	return nil
}

// Periods counts days, weeks and months.
type Periods struct{ Days, Weeks, Months int }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Periods) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text)+"\n", "%d,%d,%d\n", &p.Days, &p.Weeks, &p.Months)
	if err != nil || p.Days < 1 || p.Weeks < 0 || p.Months < 0 {
		return fmt.Errorf("%q must count days, weeks and months like 7,4,12, with at least one day", text)
	}
	return nil
}

// Webhook is an http or https URL, which may hold a secret.
type Webhook string

// UnmarshalText implements encoding.TextUnmarshaler.
func (w *Webhook) UnmarshalText(text []byte) error {
	if len(text) > 0 && Origin(string(text)) == "" {
		return errors.New("it must look like https://ntfy.sh/TOPIC")
	}
	*w = Webhook(text)
	return nil
}

// Depth is how closely the rolling check looks.
type Depth string

// The depths.
const (
	CheckAuto   Depth = "auto"
	CheckHashes Depth = "hashes"
	CheckSizes  Depth = "sizes"
	CheckOff    Depth = "off"
)

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Depth) UnmarshalText(text []byte) error {
	*d = Depth(text)
	switch *d {
	case CheckAuto, CheckHashes, CheckSizes, CheckOff:
		return nil
	}
	return fmt.Errorf("%q is none of auto, hashes, sizes and off", text)
}
