package search

import (
	"maps"
	"math/bits"
)

// Slots is some media, by their blocks.
type Slots map[int64]*slotSet

// SlotsWith returns the set of some rows of search_slots.
func SlotsWith(ids []int64) Slots {
	s := Slots{}
	for _, id := range ids {
		s.add(slotID(id))
	}
	return s
}

func (s Slots) in(blockID int64) *slotSet {
	if s[blockID] == nil {
		s[blockID] = &slotSet{}
	}
	return s[blockID]
}

func (s Slots) add(at slotID) { s.in(at.block()).add(at.slot()) }

// Has reports whether a row of search_slots is in the set.
func (s Slots) Has(id int64) bool { return s.has(slotID(id)) }

func (s Slots) has(at slotID) bool {
	set := s[at.block()]
	return set != nil && set.has(at.slot())
}

func (s Slots) addAll(other Slots) {
	for blockID, set := range other {
		s.in(blockID).addAll(set)
	}
}

// keepOnly drops the blocks that are left without a slot, as does removeAll.
func (s Slots) keepOnly(other Slots) {
	maps.DeleteFunc(s, func(blockID int64, set *slotSet) bool {
		if other[blockID] == nil {
			return true
		}
		set.keepOnly(other[blockID])
		return set.empty()
	})
}

func (s Slots) removeAll(other Slots) {
	maps.DeleteFunc(s, func(blockID int64, set *slotSet) bool {
		if other[blockID] != nil {
			set.removeAll(other[blockID])
		}
		return set.empty()
	})
}

func (s Slots) count() (count int) {
	for _, set := range s {
		count += set.count()
	}
	return count
}

func (s *slotSet) count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}
