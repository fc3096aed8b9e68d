package search

import "slices"

// Copies knows which media of a view have the same bytes. Of those that match a search, only the first is found.
// So a caption that only a partner's copy has still finds the picture. The zero value has none.
type Copies struct {
	all    Slots
	groups map[slotID][]slotID
}

// Add records the rows of search_slots that hold one file, the preferred first.
func (c *Copies) Add(ids []int64) {
	if c.groups == nil {
		c.all, c.groups = Slots{}, map[slotID][]slotID{}
	}
	group := make([]slotID, len(ids))
	for i, id := range ids {
		group[i] = slotID(id)
		c.all.add(group[i])
		c.groups[group[i]] = group
	}
}

// before returns the copies that are preferred to one.
func (c Copies) before(at slotID) []slotID {
	group := c.groups[at]
	return group[:max(slices.Index(group, at), 0)]
}

// within lists those of some slots that have a copy.
func (c Copies) within(slots Slots) (copied []slotID) {
	for blockID, set := range slots {
		if c.all[blockID] == nil {
			continue
		}
		both := *set
		both.keepOnly(c.all[blockID])
		for slot := range both.all() {
			copied = append(copied, slotIn(blockID, slot))
		}
	}
	return copied
}

// KeepFirst leaves one of each file among some slots.
func (c Copies) KeepFirst(slots Slots) { c.dropBehind(slots, slots) }

// dropBehind takes out of some slots those that have a preferred copy among others.
func (c Copies) dropBehind(slots, others Slots) {
	behind := Slots{}
	for _, at := range c.within(slots) {
		if slices.ContainsFunc(c.before(at), others.has) {
			behind.add(at)
		}
	}
	slots.removeAll(behind)
}

// once takes out of some matches those whose preferred copy matches too, wherever that is.
func (f *finder) once(matches Slots) error {
	preferred := Slots{}
	for _, at := range f.view.Copies.within(matches) {
		for _, other := range f.view.Copies.before(at) {
			preferred.add(other)
		}
	}
	matching, err := f.among(preferred)
	f.view.Copies.dropBehind(matches, matching)
	return err
}

// addWithCopies adds some slots to a set, and every copy of them.
func (c Copies) addWithCopies(set, slots Slots) {
	set.addAll(slots)
	for _, at := range c.within(slots) {
		for _, other := range c.groups[at] {
			set.add(other)
		}
	}
}
