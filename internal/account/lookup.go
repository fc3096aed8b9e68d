package account

import "albumen/internal/store/db"

// IDByEmail finds the user who has an address, however it is capitalised.
func IDByEmail(conn db.Conn, email string) (string, error) {
	return db.Value[string](conn, "SELECT id FROM users WHERE email = ?", foldEmail(email))
}
