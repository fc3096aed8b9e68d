package config

import "fmt"

// Operators is the settings of the checks and the backups.
type Operators struct {
	// How the slow check looks at originals: hashes, sizes or off. auto is hashes on disk and sizes on S3, which bills for reading.
	RollingCheck Depth `env:"ROLLING_CHECK" envDefault:"auto"`

	// Where the server backs up each night: a folder, or s3://bucket/prefix. With this set, the admin page can't choose another place.
	BackupTo string `env:"BACKUP_TO"`
	// Encrypts backups, and opens encrypted ones. Keep a copy away from this machine: without it, nobody can restore them.
	BackupPassphrase string `env:"BACKUP_PASSPHRASE"`
	// The S3 server of a backup at s3://bucket/prefix. With no BACKUP_S3 setting at all, the installation's own S3 settings apply.
	BackupS3Endpoint string `env:"BACKUP_S3_ENDPOINT"`
	// The region of the backup's bucket.
	BackupS3Region string `env:"BACKUP_S3_REGION"`
	// The key to the backup's bucket.
	BackupS3AccessKey string `env:"BACKUP_S3_ACCESS_KEY"`
	// Goes with that access key.
	BackupS3SecretKey string `env:"BACKUP_S3_SECRET_KEY"`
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
