package library

import (
	"cmp"
	"maps"
	"slices"

	"albumen/internal/library/people"
	"albumen/internal/library/search"
)

// card is one person as a household knows them: at most one of each library's people, who have one name.
type card struct {
	own    *people.Record
	others []people.Record
	// sightings are those of the others that the caller may see.
	sightings []people.Sighting
}

// lead is the person whose ID and spelling the card has.
func (c *card) lead(s *sight) *people.Record {
	if c.own != nil && (s.hasOwn() || len(c.others) == 0) {
		return c.own
	}
	return &c.others[0]
}

// hidden is the caller's choice, which covers their partners' people of that name.
func (c *card) hidden() bool { return c.own != nil && c.own.Hidden }

func (c *card) has(personID string) bool {
	return c.own != nil && c.own.ID == personID || slices.ContainsFunc(c.others, func(r people.Record) bool { return r.ID == personID })
}

// partners are the sources that share people. An album shares none.
func (s *sight) partners() Sources {
	return slices.DeleteFunc(slices.Clone(s.sources), func(source Source) bool { return source.Own || source.AlbumID != "" })
}

// peopleOwners are the caller and their partners.
func (s *sight) peopleOwners() []string {
	userIDs := []string{s.UserID}
	for _, partner := range s.partners() {
		userIDs = append(userIDs, partner.OwnerID)
	}
	return userIDs
}

// cardsOf joins the people of one name, and leaves out a partner's whom the caller may not know of.
// Where one library has two of a name, nothing tells which is meant, so each of those has a card of their own.
func (s *sight) cardsOf(records []people.Record) ([]*card, error) {
	records = slices.DeleteFunc(slices.Clone(records), func(r people.Record) bool { return r.UserID != s.UserID && r.Hidden })
	sightings, err := s.sharedSightings(records)
	if err != nil {
		return nil, err
	}
	records = slices.DeleteFunc(records, func(r people.Record) bool { return r.UserID != s.UserID && !r.ListedBy(sightings[r.ID]) })
	slices.SortFunc(records, func(a, b people.Record) int { return cmp.Or(cmp.Compare(a.UserID, b.UserID), cmp.Compare(a.ID, b.ID)) })
	namesakes := map[[2]string]int{}
	for _, r := range records {
		namesakes[[2]string{r.UserID, r.Key}]++
	}
	var cards []*card
	byName := map[string]*card{}
	for _, r := range records {
		joins := r.Key != "" && namesakes[[2]string{r.UserID, r.Key}] == 1
		c := byName[r.Key]
		if c == nil || !joins {
			c = &card{}
			cards = append(cards, c)
		}
		if joins {
			byName[r.Key] = c
		}
		if r.UserID == s.UserID {
			c.own = &r
		} else {
			c.others, c.sightings = append(c.others, r), append(c.sightings, sightings[r.ID]...)
		}
	}
	return cards, nil
}

// sharedSightings returns, for the partners' people among some, the faces that the caller may see.
func (s *sight) sharedSightings(records []people.Record) (map[string][]people.Sighting, error) {
	var personIDs []string
	for _, r := range records {
		if r.UserID != s.UserID {
			personIDs = append(personIDs, r.ID)
		}
	}
	sightings, err := people.SightingsOf(s.Conn, personIDs)
	if err != nil || len(sightings) == 0 {
		return nil, err
	}
	all := slices.Concat(slices.Collect(maps.Values(sightings))...)
	libraries := &search.View{Conn: s.Conn, UserID: s.UserID}
	libraries.Shares = slices.DeleteFunc(slices.Clone(s.Shares), func(share search.Share) bool { return share.AlbumIDs != nil })
	reached, err := libraries.Reaches(slotsOf(all))
	if err != nil {
		return nil, err
	}
	cropped, err := s.croppedAmong(all)
	for personID := range sightings {
		sightings[personID] = slices.DeleteFunc(sightings[personID], func(f people.Sighting) bool {
			return !reached.Has(f.Slot) || f.Cropped && cropped[f.MediaID].conceals(f.Box)
		})
	}
	return sightings, err
}

func (s *sight) croppedAmong(sightings []people.Sighting) (map[string]*Medium, error) {
	cropped := map[string]*Medium{}
	for _, f := range sightings {
		if f.Cropped {
			cropped[f.MediaID] = nil
		}
	}
	for ids := range slices.Chunk(slices.Collect(maps.Keys(cropped)), MaxBatch) {
		media, err := Load(s.Conn, ids)
		if err != nil {
			return nil, err
		}
		maps.Copy(cropped, byID(media))
	}
	return cropped, nil
}

// conceals reports whether a face was cropped away, or the picture is withheld until it shows its crop. M may be nil.
func (m *Medium) conceals(face people.Box) bool {
	return m == nil || m.crop == cropping || !face.Empty() && m.boxInPreview(face).Empty()
}

func slotsOf(sightings []people.Sighting) search.Slots {
	ids := make([]int64, len(sightings))
	for i, f := range sightings {
		ids[i] = f.Slot
	}
	return search.SlotsWith(ids)
}

// cardWith returns the card that has a person, or nil.
func (s *sight) cardWith(personID string) (*card, error) {
	records, err := people.WithNamesakes(s.Conn, s.peopleOwners(), personID)
	if err != nil {
		return nil, err
	}
	cards, err := s.cardsOf(records)
	if at := slices.IndexFunc(cards, func(c *card) bool { return c.has(personID) }); at >= 0 {
		return cards[at], err
	}
	return nil, err
}

// showingAny returns the media that show any of some cards' people. A nil card has none.
func (s *sight) showingAny(cards ...*card) (search.Slots, error) {
	var ownIDs []string
	var slots []int64
	for _, c := range cards {
		if c == nil {
			continue
		}
		if c.own != nil {
			ownIDs = append(ownIDs, c.own.ID)
		}
		for _, f := range c.sightings {
			slots = append(slots, f.Slot)
		}
	}
	own, err := people.Slots(s.Conn, s.UserID, ownIDs)
	return search.SlotsWith(append(slots, own...)), err
}

// personsOf counts the media of each card, the same bytes once. Those that are the caller's alone still need their portraits.
func (s *sight) personsOf(cards []*card) ([]people.Person, error) {
	var joinedIDs []string
	for _, c := range cards {
		if c.own != nil && len(c.others) > 0 && s.hasOwn() {
			joinedIDs = append(joinedIDs, c.own.ID)
		}
	}
	own, err := people.SightingsOf(s.Conn, joinedIDs)
	if err != nil {
		return nil, err
	}
	persons := make([]people.Person, len(cards))
	for i, c := range cards {
		lead := c.lead(s)
		p := lead.Person
		p.Hidden = c.hidden()
		switch {
		case len(c.others) > 0:
			sightings := slices.Concat(own[lead.ID], c.sightings)
			once := slotsOf(sightings)
			s.Copies.KeepFirst(once)
			p.Count = people.Shots(slices.DeleteFunc(sightings, func(f people.Sighting) bool { return !once.Has(f.Slot) }))
			p.Portrait = cmp.Or(people.BestPortrait(own[lead.ID]), people.BestPortrait(c.sightings))
		case !s.hasOwn():
			p.Count = 0
		}
		if lead.UserID != s.UserID {
			p.OwnerID, p.CanName = lead.UserID, s.sources.mayEdit(lead.UserID)
		}
		persons[i] = p
	}
	return persons, nil
}

func (all Sources) mayEdit(ownerID string) bool {
	return slices.ContainsFunc(all, func(source Source) bool { return source.OwnerID == ownerID && source.CanEdit })
}
