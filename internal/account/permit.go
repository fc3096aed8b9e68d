package account

import (
	"slices"

	"albumen/internal/kit/fault"
)

// Needs is what an operation asks of its caller.
type Needs struct {
	Scopes []Scope // of the API tokens that may call it; a session always may
	Admin  bool
}

// Permit fails unless the caller meets an operation's needs.
func (p Principal) Permit(needs Needs) error {
	byToken := p.Scope != ""
	switch {
	case byToken && len(needs.Scopes) == 0:
		return fault.New(fault.Forbidden, "insufficient_scope", "No API token can do this. Log in instead.")
	case byToken && !slices.Contains(needs.Scopes, p.Scope):
		return fault.New(fault.Forbidden, "insufficient_scope",
			"This API token's scope is %s, and this needs %s.", p.Scope, needs.Scopes[0])
	case needs.Admin && !p.Admin:
		return ErrNotAdmin
	}
	return nil
}
