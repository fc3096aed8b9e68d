package share

import (
	"context"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
)

// NewPartner offers a library to a user.
type NewPartner struct {
	Email string `json:"email" maxLength:"254"`
	library.TermsChange
}

// OfferLibrary offers the caller's library to the user with that address. Guessing addresses is limited as for invitations.
func (s *Shares) OfferLibrary(ctx context.Context, caller library.Caller, to NewPartner) (_ library.Partnership, err error) {
	defer fault.While(&err, "finding a partner")
	userID, err := s.userAt(s.db.Primary(ctx), caller, to.Email)
	if err != nil {
		return library.Partnership{}, err
	}
	if err := s.library.OfferLibrary(ctx, caller, userID, to.TermsChange); err != nil {
		return library.Partnership{}, err
	}
	return s.library.Partner(ctx, caller, userID)
}
