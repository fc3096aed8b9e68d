package library

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"albumen/internal/account"
	"albumen/internal/library/people"
	"albumen/internal/library/phrase"
	"albumen/internal/library/places"
	"albumen/internal/library/search"
	"albumen/internal/media/gazetteer"
)

// known is what the words of one user's search can name.
type known struct {
	in       *sight
	cards    map[string]*card // by the IDs that the names have
	names    phrase.Names
	calendar phrase.Calendar
	showing  map[string]search.Slots // what showingAny has read
}

// southernZones are the time zones in which summer comes in December.
var southernZones = regexp.MustCompile(`^(Australia/|Antarctica/|America/Argentina/)|` +
	`/(Auckland|Chatham|Fiji|Noumea|Johannesburg|Windhoek|Gaborone|Harare|Maputo|Maseru|Mbabane|Antananarivo|Mauritius|Reunion|` +
	`Buenos_Aires|Sao_Paulo|Campo_Grande|Santiago|Punta_Arenas|Montevideo|Asuncion|La_Paz|Lima)$`)

// knownTo reads the names of the people and places in sight. Of the places' other names, it takes only those that were typed.
func knownTo(in *sight, typed string) (*known, error) {
	zone, err := account.Zone(in.Conn, in.UserID)
	if err != nil {
		return nil, fmt.Errorf("read the time zone: %w", err)
	}
	year, month, day := time.Now().In(zone).Date()
	k := &known{in: in, cards: map[string]*card{}, names: phrase.Names{}, showing: map[string]search.Slots{}}
	k.calendar.Today = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	k.calendar.Southern = southernZones.MatchString(zone.String())

	if err := k.addPeople(typed); err != nil {
		return nil, err
	}
	visited, err := in.Places()
	if err != nil {
		return nil, fmt.Errorf("read the names of places: %w", err)
	}
	k.addPlaces(visited, typed)
	return k, nil
}

// addPeople takes only those of the partners' people who may be meant, since each one's faces must be read to tell if they are in sight.
func (k *known) addPeople(typed string) error {
	named, err := people.Named(k.in.Conn, k.in.peopleOwners())
	if err != nil {
		return err
	}
	typedKey := phrase.Key(typed)
	cards, err := k.in.cardsOf(slices.DeleteFunc(named, func(r people.Record) bool {
		return r.UserID != k.in.UserID && !mayName(typedKey, r.Name)
	}))
	for _, c := range cards {
		if lead := c.lead(k.in); !c.hidden() && (k.in.hasOwn() || lead != c.own) {
			k.cards[lead.ID] = c
			k.names.AddPerson(lead.ID, lead.Name)
		}
	}
	return err
}

// mayName reports whether what was typed holds a person's name or a part of it, or begins one.
func mayName(typedKey, name string) bool {
	names, words := phrase.Names{}, strings.Fields(typedKey)
	names.AddPerson("", name)
	for key := range names {
		begins := func(word string) bool {
			return strings.HasPrefix(key, word) && (len(word) > 1 || word == words[len(words)-1])
		}
		if strings.Contains(typedKey, key) || slices.ContainsFunc(words, begins) {
			return true
		}
	}
	return false
}

// addPlaces takes the larger places first, so that a name which a region shares with its city means the region.
func (k *known) addPlaces(visited []places.Visited, typed string) {
	added := map[gazetteer.Name]bool{}
	inASCII := func(word string) bool { return utf8.RuneCountInString(word) == len(word) }
	typedKey, foreignKey := phrase.Key(typed), phrase.Key(strings.Join(slices.DeleteFunc(strings.Fields(typed), inASCII), " "))
	for _, level := range []gazetteer.Level{gazetteer.Country, gazetteer.Region, gazetteer.City} {
		for i := range visited {
			name := visited[i].NameAt(level)
			if added[name] {
				continue
			}
			added[name] = true
			k.addPlace(name, typedKey, foreignKey)
		}
	}
}

// addPlace takes the keys of all that was typed, and of the words in it with letters that English lacks.
func (k *known) addPlace(name gazetteer.Name, typed, foreign string) {
	meaning := phrase.Meaning{Kind: phrase.Place, Values: []string{name.English}, Trust: phrase.Likely}
	k.names.Add(name.English, meaning)
	for other := range name.Others() {
		if !strings.Contains(typed, other) {
			continue
		}
		// A city has names in dozens of languages, and some are words of English.
		meaning.Trust = phrase.Likely
		if name.Level == gazetteer.City && !strings.Contains(foreign, other) {
			meaning.Trust = phrase.Doubtful
		}
		k.names.Add(other, meaning)
	}
}

// peopleBeginning returns the people with a name that begins with some words.
func (k *known) peopleBeginning(words string) (personIDs []string) {
	beginning := phrase.Key(words)
	for name, meaning := range k.names {
		if meaning.Kind == phrase.Person && beginning != "" && strings.HasPrefix(name, beginning) {
			personIDs = append(personIDs, meaning.Values...)
		}
	}
	return personIDs
}

func (k *known) showingAny(personIDs []string) (slots search.Slots, err error) {
	key := strings.Join(personIDs, " ")
	if k.showing[key] == nil {
		cards := make([]*card, len(personIDs))
		for i, personID := range personIDs {
			cards[i] = k.cards[personID]
		}
		k.showing[key], err = k.in.showingAny(cards...)
	}
	return k.showing[key], err
}

// narrowed adds the parts of a reading to a query. All must hold, except that two dates of one sort mean either.
func (k *known) narrowed(q search.Query, reading phrase.Reading) (search.Query, error) {
	q.Labels, q.Among, q.Reach = slices.Clone(q.Labels), slices.Clone(q.Among), search.WholeWords
	var dated, yearly []phrase.Period
	for _, part := range reading.Parts {
		switch {
		case part.Kind == phrase.Person:
			showing, err := k.showingAny(part.Values)
			if err != nil {
				return q, err
			}
			q.Among = append(q.Among, showing)
		case part.Kind == phrase.Place:
			q.Text += " " + part.Values[0]
		case part.Kind == phrase.Type:
			q.Labels = append(q.Labels, part.Values[0])
		case part.Period.First.Equal(phrase.Earliest) || part.Period.Last.Equal(phrase.Latest):
			// "After 2010 before 2015" means both.
			q.From, q.To = max(q.From, part.Period.First.UnixMicro()), min(q.To, endOfDay(part.Period.Last))
		case part.Period.Yearly:
			yearly = append(yearly, part.Period)
		default:
			dated = append(dated, part.Period)
		}
	}
	if dated != nil {
		first := slices.MinFunc(dated, func(a, b phrase.Period) int { return a.First.Compare(b.First) }).First
		last := slices.MaxFunc(dated, func(a, b phrase.Period) int { return a.Last.Compare(b.Last) }).Last
		q.From, q.To = max(q.From, first.UnixMicro()), min(q.To, endOfDay(last))
	}
	filter := q.When
	if dated != nil || yearly != nil {
		q.When = func(taken int64) bool {
			return inAny(dated, taken) && inAny(yearly, taken) && (filter == nil || filter(taken))
		}
	}
	return q, nil
}

// inAny is true of no periods at all.
func inAny(periods []phrase.Period, taken int64) bool {
	return periods == nil || slices.ContainsFunc(periods, func(p phrase.Period) bool { return isWhollyIn(taken, p.Has) })
}
