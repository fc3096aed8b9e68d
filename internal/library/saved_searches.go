package library

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/id"
	"albumen/internal/store/db"
)

const maxSavedSearches = 200

// SavedSearch is a search that is shown as an album. Only the question is kept, so what it holds is always current.
type SavedSearch struct {
	ID string `json:"id"`
	SearchToSave
}

// SearchToSave is what a user says of a saved search.
type SearchToSave struct {
	Title      string `json:"title" maxLength:"255"`
	Parameters string `json:"parameters" maxLength:"8000" example:"q=beach&stars=4" doc:"For GET /search, which order=relevance completes"`
	CoverID    string `json:"coverId,omitempty" maxLength:"26" doc:"One of the caller's media"`
}

var (
	errNoSavedSearch = fault.Missing("saved search")
	errManySearches  = fault.New(fault.Conflict, "too_many_searches", "You can save %d searches. Remove one first.", maxSavedSearches)
	errBadParameters = fault.New(fault.Invalid, "invalid_search", "A saved search needs parameters, written as in a URL.")
)

func (s *SavedSearch) fields() []any { return []any{&s.ID, &s.Title, &s.Parameters, &s.CoverID} }

func savedSearchesOf(conn db.Conn, userID string) ([]SavedSearch, error) {
	saved, err := db.All(conn, (*SavedSearch).fields,
		"SELECT id, title, parameters, cover_id FROM saved_searches WHERE user_id = ?", userID)
	slices.SortFunc(saved, func(a, b SavedSearch) int {
		return cmp.Or(cmp.Compare(titleKey(a.Title), titleKey(b.Title)), cmp.Compare(a.ID, b.ID))
	})
	return saved, err
}

// SavedSearches lists the caller's saved searches by title. One whose cover has gone to the trash has none.
func (l *Library) SavedSearches(ctx context.Context, caller Caller) (_ []Covered[SavedSearch], err error) {
	defer fault.While(&err, "listing saved searches")
	return covered(ctx, l, caller, Whose{}, func(s *SavedSearch) string { return s.CoverID }, func(own *sight) ([]SavedSearch, error) {
		conn := own.Conn
		saved, err := savedSearchesOf(conn, caller.UserID)
		if err != nil {
			return nil, err
		}
		shown, err := db.Column[string](conn, "SELECT m.id FROM saved_searches s"+conn.ThenJoin()+
			"media m ON m.id = s.cover_id WHERE s.user_id = ? AND m.trashed_at IS NULL", caller.UserID)
		for i := range saved {
			if !slices.Contains(shown, saved[i].CoverID) {
				saved[i].CoverID = ""
			}
		}
		return saved, err
	})
}

// SaveSearch adds a saved search, or with an ID replaces that one. Saving the same title and parameters twice adds one.
func (l *Library) SaveSearch(ctx context.Context, caller Caller, searchID string, wanted SearchToSave) (saved SavedSearch, err error) {
	defer fault.While(&err, "saving a search")
	wanted.Title = strings.TrimSpace(wanted.Title)
	if wanted.Title == "" {
		return saved, errNoTitle
	}
	if parameters, err := url.ParseQuery(wanted.Parameters); err != nil || len(parameters) == 0 {
		return saved, errBadParameters
	}
	err = l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if wanted.CoverID != "" {
			if _, err := ownMedium(tx.Conn, caller, wanted.CoverID); err != nil {
				return err
			}
		}
		existing, err := savedSearchesOf(tx.Conn, caller.UserID)
		if err != nil {
			return err
		}
		same := slices.IndexFunc(existing, func(s SavedSearch) bool {
			return s.ID == searchID || searchID == "" && s.Title == wanted.Title && s.Parameters == wanted.Parameters
		})
		saved = SavedSearch{ID: id.New(), SearchToSave: wanted}
		switch {
		case same >= 0:
			saved.ID = existing[same].ID
		case searchID != "":
			return errNoSavedSearch
		case len(existing) >= maxSavedSearches:
			return errManySearches
		}
		row := []any{saved.ID, caller.UserID, saved.Title, saved.Parameters, saved.CoverID}
		return tx.Insert("saved_searches (id, user_id, title, parameters, cover_id)", [][]any{row},
			tx.OnConflict()+"title = excluded.title, parameters = excluded.parameters, cover_id = excluded.cover_id")
	})
	return saved, err
}

// RemoveSearch removes a saved search, and none of the media that it finds.
func (l *Library) RemoveSearch(ctx context.Context, caller Caller, searchID string) (err error) {
	defer fault.While(&err, "removing a saved search")
	return l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		removed, err := tx.Count("DELETE FROM saved_searches WHERE id = ? AND user_id = ?", searchID, caller.UserID)
		if err == nil && removed == 0 {
			return errNoSavedSearch
		}
		return err
	})
}
