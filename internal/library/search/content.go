package search

import (
	"slices"

	"albumen/internal/store/db"
)

// cosineScale turns a cosine into the measure of a Rank.
const cosineScale = 1 << 30

func rankByCosine(cosine float32, at slotID) Rank { return Rank{int64(cosine * cosineScale), at} }

func (r Rank) cosine() float32 { return float32(r.measure) / cosineScale }

// nearest ranks the media in some slots by what they show. It returns those whose sketches are among the best, in the order of
// their true cosines, and the field of all that had a sketch.
// The direction is asked for last, since a model may still be working on it.
func (m *Memory) nearest(v *View, scope Slots, shows func() *Direction, depth int) ([]Rank, Field, error) {
	stamps, err := v.stamps()
	if err != nil {
		return nil, Field{}, err
	}
	var blockIDs []int64
	for blockID := range scope {
		if stamps[blockID] != 0 {
			blockIDs = append(blockIDs, blockID)
		}
	}
	if len(blockIDs) == 0 {
		return nil, Field{}, nil
	}
	defer m.used()
	slices.Sort(blockIDs)
	for _, blockID := range blockIDs[:min(len(blockIDs), heldBytes/(slotsPerBlock*sketchBytes))] {
		if _, err := m.sheets(v.Conn, v.UserID, blockID, stamps[blockID]); err != nil {
			return nil, Field{}, err
		}
	}
	direction := shows()
	if direction == nil {
		return nil, Field{}, nil
	}
	scan := sketchScan{direction: direction, probe: probeOf(direction), best: leaders{want: depth}}
	for _, blockID := range blockIDs {
		sheets, err := m.sheets(v.Conn, v.UserID, blockID, stamps[blockID])
		if err != nil {
			return nil, Field{}, err
		}
		for i := range sheets {
			scan.read(&sheets[i], scope[blockID])
		}
	}
	scan.best.settle()
	ranks, err := measure(v.Conn, direction, slotsAt(scan.best.ranks))
	return ranks, Field{Size: scan.count, Mean: float32(scan.sum/int64(max(scan.count, 1))) / cosineScale}, err
}

// sketchScan keeps the slots whose sketches promise the highest cosines.
type sketchScan struct {
	direction *Direction
	probe     *probe
	best      leaders
	count     int
	sum       int64 // of their measures
}

func (s *sketchScan) read(sheet *sheet, scope *slotSet) {
	wanted := scope[sheet.first.slot()/slotsPerSheet] // a sheet has as many slots as a word of the set has bits
	if wanted == 0 {
		return
	}
	ofMean := s.direction.cosine(&sheet.mean)
	for i := range sheet.sketches {
		sketch := &sheet.sketches[i]
		if wanted&(1<<sketch.offset) == 0 {
			continue
		}
		s.count++
		rank := rankByCosine(ofMean+s.probe.beyondMean(sketch), sheet.first+slotID(sketch.offset))
		s.sum += rank.measure
		if s.best.bar == nil || rank.measure >= s.best.bar.measure { // this spares nearly all of them a call
			s.best.offer(rank)
		}
	}
}

// measure ranks some slots by their whole vectors.
func measure(conn db.Conn, direction *Direction, slots []slotID) ([]Rank, error) {
	const slotsAtOnce = 200
	slices.Sort(slots) // neighbours share their pages
	var ranks []Rank
	for some := range slices.Chunk(slots, slotsAtOnce) {
		err := eachVector(conn, db.In("s.id", some), func(at slotID, vector *rounded) {
			ranks = append(ranks, rankByCosine(direction.cosine(vector), at))
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(ranks, bestFirst)
	return ranks, nil
}

// BestShowing returns, for each direction, the medium that shows it best, or "" if none does convincingly.
// It looks at up to 2,048 of the view's media, from all of their months.
func (v *View) BestShowing(directions []*Direction) ([]string, error) {
	const sampled, blocksSampled = 2048, 128
	f, err := v.finder(Anything())
	if err != nil {
		return nil, err
	}
	scope, err := f.all()
	if err != nil {
		return nil, err
	}
	blocks := slices.DeleteFunc(f.blocksUntil(f.To), func(best Rank) bool { return scope[best.at.block()] == nil })
	best, taken := make([]Rank, len(directions)), min(len(blocks), blocksSampled)
	for i := range taken {
		blockID := blocks[i*len(blocks)/taken].at.block()
		held := slices.Collect(scope[blockID].all())
		first, last := held[0], held[min(sampled/taken, len(held))-1]
		slots := db.Match{SQL: "s.id BETWEEN ? AND ?", Args: []any{slotIn(blockID, first), slotIn(blockID, last)}}
		err := eachVector(v.Conn, slots, func(at slotID, vector *rounded) {
			if !scope.has(at) {
				return
			}
			for d, direction := range directions {
				best[d] = slices.MinFunc([]Rank{best[d], rankByCosine(direction.cosine(vector), at)}, bestFirst)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	mediaIDs := make([]string, len(directions))
	for d, rank := range best {
		if rank.cosine() < plainlyShown {
			continue
		}
		holder, err := mediaAt(v.Conn, []Rank{rank})
		if err != nil {
			return nil, err
		}
		if len(holder) > 0 {
			mediaIDs[d] = holder[0]
		}
	}
	return mediaIDs, nil
}
