// Command seed fills the installation that the ALBUMEN_* variables describe with a generated library.
// User N logs in as userN@example.com; user0 is the admin and has the largest library.
package main

import (
	"context"
	"fmt"
	"net/netip"
	"os"
	"time"

	"github.com/spf13/cobra"

	"albumen/internal/account"
	"albumen/internal/app"
	"albumen/internal/library"
	"albumen/internal/library/quota"
	"albumen/internal/library/search"
	"albumen/internal/media/likeness"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

const (
	password  = "correct horse battery staple"
	batchSize = 2000
)

type plan struct {
	users, largest, others, oneDay int
	name                           string
	files, copies, vectors, mess   bool
	imagination                    *imagination // nil without vectors
	overlap                        float64
	firstUser                      string
	firstOther                     string // whose library the copies have
}

func main() {
	var p plan
	root := &cobra.Command{
		Use: "seed", Short: "Generate a library for benchmarks", Args: cobra.NoArgs,
		Long: "Generate a library for benchmarks. Users log in as user0@example.com and so on, with the password: " + password,
		RunE: app.Run(func(command *cobra.Command, a *app.App, _ []string) error { return p.fill(command.Context(), a) }),
	}
	root.Flags().StringVar(&p.name, "name", "user", "what the users' addresses begin with")
	root.Flags().IntVar(&p.users, "users", 1, "number of users")
	root.Flags().IntVar(&p.largest, "media", 10_000, "media of user0")
	root.Flags().IntVar(&p.others, "others", 100, "media of each other user")
	root.Flags().IntVar(&p.oneDay, "one-day", 0, "how many of user0's media were taken on a single day")
	root.Flags().BoolVar(&p.files, "files", false, "give every medium its files: on disk hard links to a few pictures, on S3 one byte each")
	root.Flags().BoolVar(&p.mess, "mess", false, "add stacks, screenshots and fingerprints with duplicates, which a server then groups")
	root.Flags().BoolVar(&p.copies, "copies", false,
		"give the other users copies of one timeline, which is much faster, and no albums or search index")
	root.Flags().BoolVar(&p.vectors, "vectors", false, "make up what the pictures show, which needs the model for content")
	root.Flags().Float64Var(&p.overlap, "overlap", 0, "the share of each other user's media that have the bytes of one of user0's")
	app.Main(root)
}

func (p *plan) fill(ctx context.Context, a *app.App) error {
	began := time.Now()
	// The store is marked first, because rows without files would later give no way to recognise it.
	if err := a.Mark.Confirm(ctx); err != nil {
		return err
	}
	if p.vectors {
		var err error
		p.imagination, err = newImagination(ctx, a)
		if err != nil {
			return err
		}
	}
	a.Accounts.OpenSignUp, a.Accounts.Exposed = true, false
	for n := range p.users {
		count, oneDay := p.others, 0
		if n == 0 {
			count, oneDay = p.largest, p.oneDay
		}
		if err := p.fillUser(ctx, a, n, count, oneDay); err != nil {
			return err
		}
	}
	fmt.Fprintf(os.Stderr, "seeded %d media in %s\n", p.largest+(p.users-1)*p.others, time.Since(began).Round(time.Millisecond))
	return a.DB.RenewStatistics(ctx) // as a restore does
}

func albumCount(media int) int { return min(media/200, 500) }

func (p *plan) fillUser(ctx context.Context, a *app.App, n, count, oneDay int) error {
	// An address of its own keeps each sign-up under the rate limit.
	device := account.Device{Address: netip.AddrFrom4([4]byte{127, 1, byte(n >> 8), byte(n)})}
	tokens, err := a.Accounts.SignUp(ctx,
		account.Registration{Email: fmt.Sprintf("%s%d@example.com", p.name, n), Password: password}, device)
	if err != nil {
		return err
	}
	who, err := a.Accounts.Authenticate(ctx, tokens.AccessToken)
	if err != nil {
		return err
	}
	if n == 0 {
		p.firstUser = who.UserID
	} else if n == 1 {
		p.firstOther = who.UserID
	} else if p.copies {
		return copyLibrary(ctx, a, p.firstOther, who.UserID)
	}
	life, overlap := newLife(who.UserID, uint64(n), count, oneDay), p.overlapOf(n)
	for i := range albumCount(count) {
		albumID, err := a.Library.CreateAlbum(ctx, library.Caller{Seen: who.Seen},
			library.NewAlbum{Title: fmt.Sprintf("%s %d", words[i%len(words)], i)})
		if err != nil {
			return err
		}
		life.albumIDs = append(life.albumIDs, albumID)
	}
	for done := 0; done < count; done += batchSize {
		media := make([]library.Medium, min(batchSize, count-done))
		for i := range media {
			media[i] = life.next()
			if n > 0 && p.overlap > 0 {
				overlap.copyInto(&media[i])
			}
		}
		var fingerprints []*likeness.Fingerprint
		if p.mess {
			fingerprints = makeMess(life.random, media)
		}
		if p.files {
			if err := linkFiles(ctx, a, media); err != nil {
				return err
			}
		}
		var vectors map[string]recognition.Vector
		if p.vectors {
			vectors = p.imagination.see(media)
		}
		var bytes int64
		for _, m := range media {
			bytes += m.Size
		}
		err := a.DB.TxFor(ctx, who.UserID, func(tx *db.Tx) error {
			if _, err := a.Library.OpenStorage(tx, who.UserID); err != nil {
				return err
			}
			// The limit grows with the library, so that the default quota stays free.
			if err := tx.Exec("UPDATE quotas SET limit_bytes = limit_bytes + ? WHERE user_id = ?", bytes, who.UserID); err != nil {
				return err
			}
			if _, err := quota.Reserve(tx, who.UserID, bytes); err != nil {
				return err
			}
			if err := quota.Settle(tx, who.UserID, bytes); err != nil {
				return err
			}
			if err := library.Insert(tx, media); err != nil {
				return err
			}
			for i, fingerprint := range fingerprints {
				if err := a.Library.SetFingerprint(tx, &media[i], fingerprint); err != nil {
					return err
				}
			}
			if vectors == nil {
				return nil
			}
			return search.SaveVectors(tx, vectors)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
