package library

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library/phrase"
	"albumen/internal/library/search"
	"albumen/internal/store/db"
)

// Explanation says what a search by relevance has made of its words.
type Explanation struct {
	Count      int          `json:"count" doc:"Of the results on all pages"`
	AtLeast    bool         `json:"atLeast" doc:"There are too many matches by content to count them all"`
	Understood []Understood `json:"understood"`
}

// Understood is some words of a search that narrow it.
type Understood struct {
	Kind    string `json:"kind" enum:"person,place,date,type"`
	Words   string `json:"words" doc:"As they were typed"`
	Without string `json:"without" doc:"The search without them"`
	Name    string `json:"name,omitempty" doc:"A person's whole name, a place's name in English, or a type"`
	From    string `json:"from,omitempty" format:"date" doc:"Absent, as to is, where a date has an open end"`
	To      string `json:"to,omitempty" format:"date"`
	Yearly  bool   `json:"yearly,omitempty" doc:"These days of any year"`
}

var errNotRecognised = fault.New(fault.Conflict, "not_recognised",
	"The server hasn't looked at this picture yet. It does so once recognition is turned on.")

// relevance is one search by relevance.
type relevance struct {
	Search
	memory      *search.Memory
	canDescribe bool
	// shows asks the model what some words look like, at most once, and answers nil without one.
	shows func(words string) func() *search.Direction
}

func (l *Library) relevanceOf(ctx context.Context, wanted Search) relevance {
	// Each key that is typed ends the search before it, which must not end the model's process.
	ctx = context.WithoutCancel(ctx)
	asked := map[string]func() *search.Direction{}
	shows := func(words string) func() *search.Direction {
		if asked[words] == nil {
			asked[words] = sync.OnceValue(func() *search.Direction { return l.directionOf(ctx, words) })
		}
		return asked[words]
	}
	return relevance{Search: wanted, memory: &l.sketches, canDescribe: l.Recognition.CanDescribe(), shows: shows}
}

func (l *Library) directionOf(ctx context.Context, words string) *search.Direction {
	vector := l.Recognition.Describe(ctx, words)
	if vector == nil {
		return nil
	}
	return search.DirectionOf(vector)
}

func (r relevance) read(in *sight, paging Paging) (found Found, err error) {
	ranking := search.Ranking{ExceptID: r.LikeID, Unlikely: r.Unlikely, Count: r.Explain, Limit: paging.Limit}
	ranking.After, err = positionIn(paging, search.Position{}, search.ParsePosition)
	if err != nil {
		return found, err
	}
	filters, err := r.filters(in)
	if err != nil {
		return found, err
	}
	var reading phrase.Reading
	switch {
	case r.LikeID != "":
		ranking.Tiers, err = r.tiersByPicture(in.Conn, in.caller, filters)
	case phrase.Key(r.Text) == "":
		filters.Text = r.Text
		ranking.Tiers = []search.Tier{{Query: filters}}
	default:
		reading, ranking.Tiers, err = r.tiersByWords(in, filters)
	}
	if err != nil {
		return found, err
	}
	ranked, err := r.memory.Rank(in.View, ranking)
	if err != nil {
		return found, err
	}
	if ranked.Next != nil {
		found.NextCursor = cursorAt(ranked.Next.String())
	}
	if ranked.FellBack {
		reading = reading.OnlyCertain(r.Text)
	}
	if r.Explain {
		found.Explanation = &Explanation{Count: ranked.Count, AtLeast: ranked.AtLeast, Understood: understoodIn(reading)}
	}
	found.HasUnlikely = ranked.HasUnlikely
	found.Items, err = listed(in.Conn, in.caller, ranked.MediaIDs)
	return found, err
}

func (r relevance) tiersByPicture(conn db.Conn, caller Caller, filters search.Query) ([]search.Tier, error) {
	if _, err := recognisedMedium(conn, caller, r.LikeID); err != nil {
		return nil, err
	}
	direction, err := search.DirectionShown(conn, r.LikeID)
	if err != nil {
		return nil, err
	}
	if direction == nil {
		return nil, errNotRecognised
	}
	shows := func() *search.Direction { return direction }
	alike := withWords(filters, r.Text, search.WidestBeginnings)
	return []search.Tier{
		{Query: alike, Shows: shows, Cut: search.LikePicture},
		{Query: alike, Shows: shows, Cut: search.Uncut, Unlikely: true},
	}, nil
}

// tiersByWords orders the ways in which words can match: as whole words, as what a picture shows, and as beginnings of words.
// Those that name people, places, dates or types narrow the search, and the rest are matched in each of these ways.
func (r relevance) tiersByWords(in *sight, filters search.Query) (phrase.Reading, []search.Tier, error) {
	known, err := knownTo(in, r.Text)
	if err != nil {
		return phrase.Reading{}, nil, err
	}
	reading := phrase.Read(r.Text, known.names, known.calendar)
	// A word such as "orange" may name one of the user's places, and be meant otherwise.
	cautious := reading.OnlyCertain(r.Text)
	narrow, err := known.narrowed(filters, reading)
	if err != nil {
		return reading, nil, err
	}
	wide, err := known.narrowed(filters, cautious)
	if err != nil {
		return reading, nil, err
	}
	byContent := func(q search.Query, words string) search.Tier {
		tier := search.Tier{Query: q, Shows: r.shows(words), Cut: search.LikeWords}
		if phrase.IsCode(words) || reading.Rest == "" {
			tier.Cut = search.PlainlyLikeWords
		}
		return tier
	}
	literal := search.Tier{Query: withWords(filters, r.Text, search.WholeWords)}
	understood := search.Tier{Query: withWords(narrow, reading.Rest, search.WholeWords)}

	var likely, unlikely []search.Tier
	switch {
	case len(reading.Parts) == 0:
		likely = []search.Tier{literal, byContent(filters, reading.Rest)}
		unlikely = []search.Tier{uncut(likely[1])}
		if reading.Rest != r.Text {
			likely = slices.Insert(likely, 1, understood)
		}
	case reading.Rest == "" && reading.Trust() == phrase.Certain:
		likely = []search.Tier{understood, literal}
		unlikely = []search.Tier{uncut(byContent(filters, r.Text))}
	case reading.Rest == "" && reading.Trust() == phrase.Likely:
		likely = []search.Tier{understood, literal, byContent(wide, cautious.Rest)}
		unlikely = []search.Tier{uncut(likely[2])}
	case reading.Rest == "":
		likely = []search.Tier{literal, byContent(wide, cautious.Rest), understood}
		unlikely = []search.Tier{uncut(likely[1])}
	case reading.Trust() == phrase.Certain:
		likely = []search.Tier{understood, literal, byContent(narrow, reading.Rest)}
		unlikely = []search.Tier{uncut(likely[2])}
	default:
		otherwise := byContent(wide, cautious.Rest)
		fallback := otherwise
		fallback.Fallback, fallback.Cut = true, search.PlainlyLikeWords
		likely = []search.Tier{understood, literal, byContent(narrow, reading.Rest), fallback}
		unlikely = []search.Tier{otherwise, uncut(likely[2])}
	}
	unlikely[0].Unlikely = true
	begun, err := r.tiersByBeginnings(known, filters, narrow, reading)
	return reading, r.started(slices.Concat(likely, begun, unlikely)), err
}

// started sets the model to work on the first words that it will be asked about, so that it works while the index is read.
// Without the model, it empties the tiers that need it.
func (r relevance) started(tiers []search.Tier) []search.Tier {
	needsModel := func(tier search.Tier) bool { return tier.Shows != nil }
	if !r.canDescribe {
		// They stay in the list, since a cursor may come from a server that has the model.
		for i := range tiers {
			tiers[i].Empty = needsModel(tiers[i])
		}
		return tiers
	}
	if first := tiers[slices.IndexFunc(tiers, needsModel)]; !first.Unlikely || r.Unlikely {
		go first.Shows()
	}
	return tiers
}

// tiersByBeginnings finds words and names that are still being typed.
func (r relevance) tiersByBeginnings(known *known, filters, narrow search.Query, reading phrase.Reading) ([]search.Tier, error) {
	tiers := []search.Tier{{Query: withWords(filters, r.Text, search.WidestBeginnings)}}
	if reading.Rest == "" {
		return tiers, nil
	}
	if len(reading.Parts) > 0 {
		tiers = append(tiers, search.Tier{Query: withWords(narrow, reading.Rest, search.WidestBeginnings)})
	}
	personIDs := known.peopleBeginning(reading.Rest)
	if personIDs == nil {
		return tiers, nil
	}
	showing, err := known.showingAny(personIDs)
	narrow.Among = append(slices.Clip(narrow.Among), showing)
	return append(tiers, search.Tier{Query: narrow}), err
}

func uncut(tier search.Tier) search.Tier {
	tier.Cut = search.Uncut
	return tier
}

func withWords(q search.Query, words string, reach search.Reach) search.Query {
	q.Text, q.Reach = strings.TrimSpace(q.Text+" "+phrase.WithoutPossessives(words)), reach
	return q
}

func understoodIn(reading phrase.Reading) []Understood {
	understood := []Understood{}
	for _, part := range reading.Parts {
		u := Understood{Kind: string(part.Kind), Words: part.Words, Without: part.Without}
		switch part.Kind {
		case phrase.Date:
			u.From, u.To, u.Yearly = writtenEnd(part.Period.First), writtenEnd(part.Period.Last), part.Period.Yearly
		case phrase.Place, phrase.Type:
			u.Name = part.Values[0]
		case phrase.Person:
			u.Name = part.Name
		}
		understood = append(understood, u)
	}
	return understood
}

// writtenEnd is empty for the open end of a period.
func writtenEnd(day time.Time) string {
	if day.Equal(phrase.Earliest) || day.Equal(phrase.Latest) {
		return ""
	}
	return day.Format(time.DateOnly)
}
