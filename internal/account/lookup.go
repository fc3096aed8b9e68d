package account

import (
	"fmt"

	"albumen/internal/store/db"
)

// IDByEmail finds the user who has an address, however it is capitalised.
func IDByEmail(conn db.Conn, email string) (string, error) {
	return db.Value[string](conn, "SELECT id FROM users WHERE email = ?", foldEmail(email))
}

// EmailOf returns a user's address.
func EmailOf(conn db.Conn, userID string) (string, error) {
	email, err := db.Value[string](conn, "SELECT email FROM users WHERE id = ?", userID)
	if err != nil {
		return "", fmt.Errorf("read the address of user %s: %w", userID, err)
	}
	return email, nil
}
