package library

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// othersTables belong to other packages. Any other table is the library's, so a new one is protected from the start.
var othersTables = []string{
	"access_reviews", "album_members", "api_tokens", "backup_places", "clock", "downloads", "guest_uploads",
	"identities", "installation", "invitations", "latches", "leases", "links", "outbox", "password_resets", "provider_logins",
	"backup_plan", "backup_records", "sent_problems",
	"recovery_codes", "refresh_tokens", "revisions", "revocations", "second_factors", "sessions", "store_mark", "upload_albums",
	"uploads", "users", "recognisers", "reactions",
	"devices", "device_chunks", "device_entries", "device_pieces", "device_transfers",
}

var repository = os.DirFS("../..")

func TestOnlyTheLibraryNamesItsTables(t *testing.T) {
	tables := libraryTables(t)
	require.Contains(t, tables, "media")
	name := "(" + strings.Join(tables, "|") + ")"
	// The second form is the first argument of db.Tx.Insert.
	mention := regexp.MustCompile(`\b(FROM|JOIN|INTO|UPDATE)\s+` + name + `\b|^.` + name + ` \(\w+,`)

	var inside int
	var outside []string
	for _, path := range programFiles(t) {
		for _, literal := range stringsIn(t, path) {
			switch found := mention.FindString(literal); {
			case found == "":
			case strings.HasPrefix(path, "internal/library/"):
				inside++
			default:
				outside = append(outside, path+": "+found)
			}
		}
	}
	require.NotZero(t, inside, "the pattern doesn't find the library's own queries")
	require.Empty(t, outside, "move these queries into internal/library, or list the table in othersTables if it isn't the library's")
}

func libraryTables(t *testing.T) []string {
	migrations, err := fs.Glob(repository, "migrations/sqlite/*.sql")
	require.NoError(t, err)
	creation := regexp.MustCompile(`CREATE TABLE (?:IF NOT EXISTS )?(\w+)`)
	var tables []string
	for _, path := range migrations {
		schema, err := fs.ReadFile(repository, path)
		require.NoError(t, err)
		for _, match := range creation.FindAllStringSubmatch(string(schema), -1) {
			if !slices.Contains(othersTables, match[1]) {
				tables = append(tables, match[1])
			}
		}
	}
	return tables
}

// programFiles lists the Go files of the programs. Tests and benchmarks may look at any table.
func programFiles(t *testing.T) []string {
	var paths []string
	for _, root := range []string{"cmd", "internal"} {
		require.NoError(t, fs.WalkDir(repository, root, func(path string, _ fs.DirEntry, err error) error {
			forTests := strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, "internal/testkit/")
			if strings.HasSuffix(path, ".go") && !forTests {
				paths = append(paths, path)
			}
			return err
		}))
	}
	return paths
}

// stringsIn returns a Go file's string literals, with their quotes.
func stringsIn(t *testing.T, path string) []string {
	source, err := fs.ReadFile(repository, path)
	require.NoError(t, err)
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
	var literals []string
	for {
		switch _, kind, text := tokens.Scan(); kind {
		case token.EOF:
			return literals
		case token.STRING:
			literals = append(literals, text)
		}
	}
}
