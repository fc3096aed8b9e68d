package library

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/text"
	"albumen/internal/library/people"
	"albumen/internal/store/db"
)

// Merge names copies of one picture.
type Merge struct {
	MediaIDs []string `json:"mediaIds" minItems:"2" maxItems:"50" doc:"The one to keep first"`
}

// Merged is what came of merges.
type Merged struct {
	TrashedIDs []string `json:"trashedIds" doc:"POST /duplicates/unmerge takes them"`
	SharedIDs  []string `json:"sharedIds" doc:"Copies that stay, because merging them would show more to those who see an album"`
	Outdated   int      `json:"outdated" doc:"How many groups were left alone, because they are no longer such a group"`
}

// mergedDetails are those that a merge may change.
var mergedDetails = []string{
	captionDetail, titleDetail, labelDetail, ratingDetail, keywordsDetail, hierarchyDetail,
	positionDetail, takenDetail, favouriteDetail, archivedDetail,
}

// mergeRecord is what it takes to undo the merge of one group.
type mergeRecord struct {
	Before, After Medium // the kept one
	CopyIDs       []string
	Covers        map[string]string // the copies that were covers, by album
	People        []people.Carried  // in the order in which they were carried
	Marks         []string          // of not being a duplicate, which the kept one got

	Reactions map[string][]string // those that moved to the kept one, by copy
}

// MergeDuplicates keeps the first of each group, gives it what is known of the others, and moves those to the trash.
// With onlyCertain, a group must be certain and have its best copy first.
func (l *Library) MergeDuplicates(ctx context.Context, caller Caller, merges []Merge, onlyCertain bool) (result Merged, err error) {
	defer fault.While(&err, "merging duplicates")
	var ids []string
	for _, merge := range merges {
		ids = append(ids, merge.MediaIDs...)
	}
	err = l.db.TxFor(ctx, caller.UserID, func(tx *db.Tx) error {
		if err := Require(tx.Conn, caller, Owner, AMedium, ids...); err != nil {
			return err
		}
		// The owner of an album may be taking one of them out of it.
		if _, err := db.Column[string](tx.Conn, "SELECT id FROM media WHERE id IN (?)"+tx.ForUpdate(), ids); err != nil {
			return err
		}
		groups, err := stillGroups(tx.Conn, ids, merges, onlyCertain)
		if err != nil {
			return err
		}
		audiences, err := audiencesOf(tx.Conn, caller, slices.Concat(groups...))
		if err != nil {
			return err
		}
		result = Merged{TrashedIDs: []string{}, SharedIDs: []string{}, Outdated: len(merges) - len(groups)}
		var plans []*plannedMerge
		for _, copies := range groups {
			plan, sharedIDs := planMerge(copies, audiences)
			result.SharedIDs = append(result.SharedIDs, sharedIDs...)
			result.TrashedIDs = append(result.TrashedIDs, plan.CopyIDs...)
			if len(plan.CopyIDs) > 0 {
				plans = append(plans, plan)
			}
		}
		return l.carryOut(tx, caller, plans, result.TrashedIDs)
	})
	return result, err
}

// stillGroups returns the copies of each merge that lies within one group as things stand now. No group is merged twice.
func stillGroups(conn db.Conn, ids []string, merges []Merge, onlyCertain bool) (found [][]copyOfPhoto, err error) {
	setIDs, err := setsOf(conn, ids)
	if err != nil {
		return nil, err
	}
	groups, err := judgeSets(conn, setIDs, nil)
	for _, group := range groups {
		inGroup := group.ids()
		isOutside := func(mediaID string) bool { return !slices.Contains(inGroup, mediaID) }
		asked := slices.IndexFunc(merges, func(merge Merge) bool { return !slices.ContainsFunc(merge.MediaIDs, isOutside) })
		if asked < 0 || onlyCertain && (!group.certain || merges[asked].MediaIDs[0] != inGroup[0]) {
			continue
		}
		wanted := merges[asked].MediaIDs
		copies := slices.DeleteFunc(group.copies, func(c copyOfPhoto) bool { return !slices.Contains(wanted, c.ID) })
		slices.SortStableFunc(copies, func(a, b copyOfPhoto) int { return trueFirst(a.ID == wanted[0], b.ID == wanted[0]) })
		found = append(found, copies)
	}
	return found, err
}

// planMerge works out what becomes of the first copy, and which of the others must stay.
func planMerge(copies []copyOfPhoto, audiences map[string]audience) (plan *plannedMerge, sharedIDs []string) {
	plan = &plannedMerge{kept: copies[0]}
	plan.Before, plan.After = *plan.kept.Medium, *plan.kept.Medium
	for _, other := range copies[1:] {
		merged := plan.After
		merged.absorb(other.Medium)
		if wouldReveal(&plan.Before, &plan.After, &merged, other, audiences) {
			sharedIDs = append(sharedIDs, other.ID)
			continue
		}
		plan.After, plan.CopyIDs, plan.copies = merged, append(plan.CopyIDs, other.ID), append(plan.copies, other)
	}
	// What was taken over counts as the user's own, or reading the file again would drop it.
	for _, detail := range differingDetails(&plan.Before, &plan.After) {
		plan.After.Edited |= editedFlags[detail]
	}
	return plan, sharedIDs
}

// absorb adds what is known of another copy. Where only one value fits, the medium's own stays unless the other is truer.
func (m *Medium) absorb(other *Medium) {
	m.joinInsteadOf(other)
	m.Favourite = m.Favourite || other.Favourite
	m.Archived = m.Archived && other.Archived
	m.Title, m.Label = cmp.Or(m.Title, other.Title), cmp.Or(m.Label, other.Label)
	m.Rating = max(cmp.Or(m.Rating, max(other.Rating, 0)), cmp.Or(other.Rating, m.Rating))
	if !strings.Contains(m.Caption, other.Caption) {
		m.Caption = text.ClipRunes(strings.TrimSpace(m.Caption+"\n"+other.Caption), maxCaption)
	}
	if len(without(other.Keywords.V, m.Keywords.V)) > 0 {
		m.Keywords.V = tidyKeywords(slices.Concat(m.Keywords.V, other.Keywords.V))
	}
	if len(without(other.Hierarchy.V, m.Hierarchy.V)) > 0 {
		m.Hierarchy.V = tidyHierarchy(slices.Concat(m.Hierarchy.V, other.Hierarchy.V))
	}
	// A position that the user has set or removed outranks a file's.
	if other.Lat != nil && m.Edited&editedPosition == 0 && (m.Lat == nil || other.Edited&editedPosition != 0) {
		m.take(positionDetail, other)
	}
	m.absorbDate(other)
}

// absorbDate takes the other copy's date if its source is more trusted or, since copying only makes dates later, if it is earlier.
func (m *Medium) absorbDate(other *Medium) {
	earlier := other.TakenTrust == m.TakenTrust && m.TakenTrust != fromUser && other.Taken().Unix() < m.Taken().Unix()
	if other.TakenTrust == m.TakenTrust && other.TakenPrecision != m.TakenPrecision { // a year only seems earlier than its days
		earlier = other.moment().Refines(m.moment()) || earlier && !m.moment().Refines(other.moment())
	}
	if other.TakenTrust <= m.TakenTrust && !earlier {
		return
	}
	hasOwnDate := m.TakenTrust == fromFile || m.TakenTrust == fromName && !other.DateGuessed()
	m.take(takenDetail, other)
	if hasOwnDate {
		m.TakenTrust = fromUser // or reading the file again would bring its own date back
	}
}

// differingDetails names the details in which two states of a medium differ.
func differingDetails(a, b *Medium) (details []string) {
	var first, second Medium
	for _, detail := range mergedDetails {
		first.take(detail, a)
		second.take(detail, b)
		if !reflect.DeepEqual(&first, &second) {
			details, second = append(details, detail), first
		}
	}
	return details
}

// carryOut saves planned merges, with the records that undo them.
func (l *Library) carryOut(tx *db.Tx, caller Caller, plans []*plannedMerge, copyIDs []string) error {
	if err := carryPeopleToKept(tx, plans, copyIDs); err != nil {
		return err
	}
	trashed, err := trashings(tx, copyIDs, new(db.Now()))
	if err != nil {
		return err
	}
	kept := make([]change, len(plans))
	for i, plan := range plans {
		kept[i] = change{&plan.Before, &plan.After}
	}
	if err := l.saveMerged(tx, caller, kept, trashed); err != nil {
		return err
	}
	if err := carryDistinctMarks(tx, plans); err != nil {
		return err
	}
	if err := carryReactions(tx, plans, copyIDs); err != nil {
		return err
	}
	if err := carryCovers(tx, plans, copyIDs); err != nil {
		return err
	}
	rows := make([][]any, len(plans))
	for i, plan := range plans {
		if err := inheritFavourites(tx, plan.CopyIDs, plan.kept.ID); err != nil {
			return err
		}
		rows[i] = []any{plan.CopyIDs[0], db.JSON[mergeRecord]{V: plan.mergeRecord}}
	}
	return tx.Insert("merges (copy_id, record)", rows, tx.OnConflict()+"record = excluded.record")
}

// saveMerged saves the changes to kept media as edits by the user. Their copies go with them, since they share rows of the indexes.
func (l *Library) saveMerged(tx *db.Tx, caller Caller, kept, copies []change) error {
	changed := map[string][]string{}
	for _, c := range kept {
		if details := differingDetails(c.before, c.after); details != nil {
			changed[c.after.ID] = details
		}
	}
	times, err := editTimes(tx.Conn, slices.Collect(maps.Keys(changed)))
	if err != nil {
		return err
	}
	set := map[string]EditTimes{}
	for mediaID, details := range changed {
		set[mediaID] = EditTimes{}
		for _, detail := range details {
			set[mediaID][detail] = times[mediaID].now(detail)
		}
	}
	return l.saveEdits(tx, caller, slices.Concat(kept, copies), set)
}

// trashings returns the changes that move media, with all their files, to the trash or out of it.
func trashings(tx *db.Tx, ids []string, at *int64) ([]change, error) {
	whole, err := withAllFiles(tx.Conn, ids)
	if err != nil {
		return nil, err
	}
	media, err := load(tx.Conn, whole, tx.ForUpdate())
	changes := make([]change, len(media))
	for i, after := range media {
		after.TrashedAt = at
		changes[i] = change{&media[i], &after}
	}
	return changes, err
}
