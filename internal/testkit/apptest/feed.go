package apptest

import (
	"bufio"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Stream is an open change feed.
type Stream struct {
	Header http.Header
	events chan []string // closed when the stream ends
	t      testing.TB
}

// Follow opens the feed at a path of the API with a token or a pass, and reads its first event.
func (u *User) Follow(path, bearer string) *Stream {
	u.t.Helper()
	request, err := http.NewRequestWithContext(u.t.Context(), http.MethodGet, u.Resolve("/api/v1"+path), nil)
	require.NoError(u.t, err)
	request.Header.Set("Authorization", "Bearer "+bearer)
	response, err := u.HTTP.Do(request) //nolint:bodyclose // read closes it
	require.NoError(u.t, err)
	s := &Stream{Header: response.Header, events: make(chan []string, 1000), t: u.t}
	go s.read(response)
	require.Equal(u.t, http.StatusOK, response.StatusCode)
	require.Subset(u.t, s.Next(), []string{"shared", "reactions"}, "a stream begins with a hint of every kind")
	return s
}

func (s *Stream) read(response *http.Response) {
	defer close(s.events)
	defer response.Body.Close()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if kinds, isEvent := strings.CutPrefix(lines.Text(), "data: "); isEvent {
			s.events <- strings.Fields(kinds)
		}
	}
}

// Next waits for an event, and returns its kinds. It returns nil if the stream ends first.
func (s *Stream) Next() []string {
	s.t.Helper()
	select {
	case kinds := <-s.events:
		return kinds
	case <-time.After(Patience):
		require.Fail(s.t, "the stream is silent")
		return nil
	}
}

// Until reads events until one has that kind. It returns the other kinds that came before or with it, each once.
func (s *Stream) Until(kind string) (others []string) {
	s.t.Helper()
	for !slices.Contains(others, kind) {
		kinds := s.Next()
		require.NotNil(s.t, kinds, "the stream ended before a hint of the kind %s", kind)
		others = append(others, kinds...)
	}
	slices.Sort(others)
	return slices.DeleteFunc(slices.Compact(others), func(other string) bool { return other == kind })
}

// AwaitEnd reads until the stream ends, and counts the events that were left.
func (s *Stream) AwaitEnd() (events int) {
	s.t.Helper()
	for s.Next() != nil {
		events++
	}
	return events
}
