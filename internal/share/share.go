// Package share opens albums to other people: to users as members, and to anyone through a link.
package share

import (
	"time"

	"albumen/internal/kit/keyring"
	"albumen/internal/kit/throttle"
	"albumen/internal/library"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
)

// Options are the operator's choices.
type Options struct {
	PublicURL string // may be empty
	RateLimit bool
}

// Shares is the members and links of all albums.
type Shares struct {
	Options
	// MemberLimit is the most members of one album, counting invitations and not the owner.
	MemberLimit int

	db      *db.DB
	library *library.Library
	store   blob.Store
	cards   *cards

	passKeys, fileKeys keyring.Ring

	invitations, reservations, cancellations       *throttle.Limit
	guessesByNetwork, guessesByLink, guessesByBoth *throttle.Limit

	reactionRates reactionRates
}

// New returns the shares in a database.
func New(database *db.DB, media *library.Library, store blob.Store, keys keyring.Ring, options Options) *Shares {
	return &Shares{
		Options: options, MemberLimit: 100, db: database, library: media, store: store, cards: newCards(store),
		passKeys: keys.For("link passes"), fileKeys: keys.For("link files"),
		// Inviting is limited because the answer tells whether an address has an account.
		invitations:      throttle.New(options.RateLimit, 20, 30*time.Second),
		guessesByNetwork: throttle.New(options.RateLimit, 30, 2*time.Second),
		// Looser than guessesByBoth, so that one stranger can't lock the family out.
		guessesByLink: throttle.New(options.RateLimit, 50, 15*time.Second),
		guessesByBoth: throttle.New(options.RateLimit, 10, time.Minute),
		// Each reservation takes the owner's lock. The limit is loose, because a party's guests may all be on one network.
		reservations: throttle.New(options.RateLimit, 300, 100*time.Millisecond),
		// Each cancellation leaves a record for the clean-up and frees room under the cap, so a guest could repeat it without end.
		cancellations: throttle.New(options.RateLimit, 200, time.Second),
		reactionRates: newReactionRates(options.RateLimit),
	}
}
