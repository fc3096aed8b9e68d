package account

import (
	"time"

	"albumen/internal/store/db"
)

// RequireConfirmed fails unless the session has lately proved who is using it. An API token never has.
func (who Principal) RequireConfirmed() error { return recently(who.ConfirmedAt) }

// HomeZone returns the time zone of the first admin, which stands for the installation's: a container's own is UTC wherever it runs.
// While there is no admin, db.IsNoRows is true of the error.
func HomeZone(conn db.Conn) (*time.Location, error) {
	adminID, err := db.Value[string](conn, "SELECT id FROM users WHERE admin = 1 AND deleted_at IS NULL ORDER BY created_at, id LIMIT 1")
	if err != nil {
		return nil, err
	}
	return Zone(conn, adminID)
}
