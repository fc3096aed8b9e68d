package share

import (
	"context"
	"fmt"
	"strings"
)

// Sender is the name by which visitors know a link's owner. It is empty if it would give away their email address:
// an account that was made without a name is called by the start of that.
func (s *Shares) Sender(ctx context.Context, v Visit) (string, error) {
	var name, email string
	if err := s.db.Primary(ctx).Row("SELECT name, email FROM users WHERE id = ?", v.ownerID).Scan(&name, &email); err != nil {
		return "", fmt.Errorf("reading who sent link %s: %w", v.ID, err)
	}
	return publicName(name, email), nil
}

func publicName(name, email string) string {
	mailbox, _, _ := strings.Cut(email, "@")
	if name == mailbox || strings.Contains(name, "@") {
		return ""
	}
	return name
}
