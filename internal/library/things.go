package library

import (
	"context"
	"slices"
	"strings"
	"sync"

	"albumen/internal/kit/fault"
	"albumen/internal/library/search"
)

// thingNames are what the empty search page may offer, by language. Each list has the same things in the same order.
var thingNames = map[string][]string{
	"en": strings.Split("Dog,Cat,Baby,Beach,Mountain,Sunset,Snow,Flowers,Food,Cake,Wedding,Christmas tree,Fireworks,Concert,Forest,"+
		"Lake,Bridge,Bird,Horse,Car,Bicycle,Train,Boat,Aeroplane,Football,Skiing,Coffee,Pizza,Receipt,Document", ","),
	"ko": strings.Split("강아지,고양이,아기,해변,산,노을,눈 풍경,꽃,음식,케이크,결혼식,크리스마스 트리,불꽃놀이,콘서트,숲,"+
		"호수,교량,새,승마,자동차,자전거,기차,보트,비행기,축구,스키,커피,피자,영수증,문서", ","),
}

// Subject is something that a user's pictures show.
type Subject struct {
	Name    string
	coverID string
}

// thingDirections remembers what the model has made of the names, which takes it most of a second.
// It is asked in English, in which it tells things apart best.
type thingDirections struct {
	mu    sync.Mutex
	known []*search.Direction
}

// directionsOfThings is nil without a model.
func (l *Library) directionsOfThings(ctx context.Context) []*search.Direction {
	l.things.mu.Lock()
	defer l.things.mu.Unlock()
	for _, name := range thingNames["en"][len(l.things.known):] {
		direction := l.directionOf(context.WithoutCancel(ctx), name)
		if direction == nil {
			return nil
		}
		l.things.known = append(l.things.known, direction)
	}
	return l.things.known
}

// Things lists those of some common things that the pictures surely show, each with the picture that shows it best.
func (l *Library) Things(ctx context.Context, caller Caller, whose Whose, language string) (_ []Covered[Subject], err error) {
	defer fault.While(&err, "looking for things to offer")
	var seen bool
	err = l.looking(ctx, caller, whose, func(s *sight) (err error) {
		seen, err = s.AnySeen()
		return err
	})
	if err != nil || !seen || !l.Recognition.CanDescribe() {
		return nil, err
	}
	directions := l.directionsOfThings(ctx)
	return covered(ctx, l, caller, whose, func(t *Subject) string { return t.coverID }, func(s *sight) ([]Subject, error) {
		mediaIDs, err := s.BestShowing(directions)
		var things []Subject
		for i, mediaID := range mediaIDs {
			// One picture stands for one thing, or a meal would be offered three times.
			if mediaID != "" && slices.Index(mediaIDs, mediaID) == i {
				things = append(things, Subject{Name: thingNames[language][i], coverID: mediaID})
			}
		}
		return things, err
	})
}
