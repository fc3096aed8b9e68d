package quota

import "albumen/internal/store/db"

// SetLimit changes a limit. What is used or reserved stays, even above it.
func SetLimit(tx *db.Tx, userID string, limit int64) error {
	return tx.Exec("UPDATE quotas SET limit_bytes = ? WHERE user_id = ?", limit, userID)
}
