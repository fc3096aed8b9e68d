package outbox

import (
	"fmt"

	"albumen/internal/store/db"
)

// UsersAwaiting returns the users who have an event of the topic that is still to be handled. Conn may be a copy of the database.
func UsersAwaiting(conn db.Conn, topic Topic) ([]string, error) {
	userIDs, err := db.Column[string](conn, "SELECT DISTINCT user_id FROM outbox WHERE lane = ? AND topic = ? AND dead_at IS NULL",
		topic.Lane.Name, topic.Name)
	if err != nil {
		return nil, fmt.Errorf("reading who awaits %s: %w", topic.Name, err)
	}
	return userIDs, nil
}
