package people

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/store/db"
)

// maxName is the length of a name, in characters.
const maxName = 200

// ErrNoPerson answers alike for a person who doesn't exist and for one whom the caller may not know of.
var ErrNoPerson = fault.Missing("person")

type person struct {
	id, name string
	hidden   bool
	// known is set once the user or a file has said anything of them. From then on the machine never makes them somebody else.
	known  bool
	source string // their ID in the export that they came from

	faces, clear int
	total        int // the shots that show them
}

var personColumns = []string{"id", "name", "hidden", "known", "source", "faces", "clear", "total"}

func (p *person) fields() []any {
	return []any{&p.id, &p.name, &p.hidden, &p.known, &p.source, &p.faces, &p.clear, &p.total}
}

// listed leaves out the passers-by, who are in one photo or are never clear.
func (p *person) listed() bool { return p.known && p.total > 0 || p.clear > 0 && p.total > 1 }

func peopleWhere(conn db.Conn, condition string, args ...any) ([]person, error) {
	return db.All(conn, (*person).fields, "SELECT "+list(personColumns)+" FROM people WHERE "+condition, args...)
}

// personOfUser answers alike for another user's person and for none.
func personOfUser(conn db.Conn, userID, personID string) (person, error) {
	found, err := peopleWhere(conn, "id = ? AND user_id = ?", personID, userID)
	if err != nil {
		return person{}, err
	}
	if len(found) == 0 {
		return person{}, ErrNoPerson
	}
	return found[0], nil
}

func (e *editor) person(personID string) (person, error) {
	return personOfUser(e.Conn, e.userID, personID)
}

func (e *editor) writePeople(people ...person) error {
	rows := make([][]any, len(people))
	for i, p := range people {
		rows[i] = append(p.fields(), e.userID, nameKey(p.name), p.listed())
	}
	return e.upsert("people", slices.Concat(personColumns, []string{"user_id", "name_key", "listed"}), 1, rows)
}

// tidyName puts a name on one line, and cuts it to its limit.
func tidyName(name string) string {
	words := strings.FieldsFunc(norm.NFC.String(name), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.TrimSpace(text.ClipRunes(strings.Join(words, " "), maxName))
}

// nameKey ignores case, and not accents: those may be all that tells two people apart.
func nameKey(name string) string { return strings.ToLower(tidyName(name)) }
