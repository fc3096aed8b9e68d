package share

import (
	"context"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/password"
)

// A phone's keyboard adds a space after a word, and so does copying one from a message. Neither shows on the screen.

// hashOf returns what is stored for a link's password. Nil keeps the present one, and empty is none.
func hashOf(ctx context.Context, typed *string) (*string, error) {
	if typed == nil || *typed == "" {
		return typed, nil
	}
	trimmed := strings.TrimSpace(*typed)
	if trimmed == "" {
		return nil, fault.New(fault.Invalid, "blank_password", "A link's password needs more than spaces.")
	}
	hash, err := password.Hash(ctx, trimmed)
	return &hash, err
}

// opensWith reports whether a password is the link's. An older link's was hashed with whatever spaces its owner typed.
func (l Link) opensWith(ctx context.Context, typed string) (bool, error) {
	trimmed := strings.TrimSpace(typed)
	for _, spelling := range slices.Compact([]string{trimmed, typed, trimmed + " "}) {
		right, err := password.Matches(ctx, l.passwordHash, spelling)
		if right || err != nil {
			return right, err
		}
	}
	return false, nil
}
