package library

import (
	"fmt"
	"sync"
	"time"

	"albumen/internal/library/people"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// memoLife is how long a memo outlasts its last use.
const memoLife = time.Minute

// memos hold what takes long to work out for a household, and is needed again for each page and each key that is typed.
type memos struct {
	copies memo[search.Copies]
	people memo[[]people.Person]
}

// memo keeps one value for each caller and choice of sources. The zero value is ready for use.
type memo[T any] struct{ byCaller sync.Map }

type memoEntry[T any] struct {
	mu     sync.Mutex
	basis  string
	value  T
	forget *time.Timer
}

// remembered returns what work answers, which nobody may change. It is worked out again once the shares or any of their
// libraries have changed, on whichever server, so it never outlives an access.
func remembered[T any](s *sight, m *memo[T], work func() (T, error)) (value T, err error) {
	revisions, err := db.Map[string, int64](s.Conn, "SELECT user_id, revision FROM revisions WHERE user_id IN (?)",
		append(s.Owners(), s.UserID))
	if err != nil {
		return value, fmt.Errorf("reading the revisions of a household: %w", err)
	}
	key, basis := fmt.Sprint(s.UserID, s.hasOwn()), fmt.Sprint(s.sources, s.Shares, revisions)
	held, _ := m.byCaller.LoadOrStore(key, &memoEntry[T]{})
	entry := held.(*memoEntry[T])
	entry.mu.Lock()
	defer entry.mu.Unlock()
	if entry.forget == nil {
		entry.forget = time.AfterFunc(memoLife, func() { m.byCaller.CompareAndDelete(key, entry) })
	}
	entry.forget.Reset(memoLife)
	if entry.basis == basis {
		return entry.value, nil
	}
	value, err = work()
	if err == nil {
		entry.basis, entry.value = basis, value
	}
	return value, err
}

func (s *sight) hasOwn() bool { return len(s.sources) > 0 && s.sources[0].Own }
