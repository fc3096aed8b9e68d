package library

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"time"

	"albumen/internal/media/likeness"
	"albumen/internal/media/meta"
	"albumen/internal/store/db"
)

// copyOfPhoto is a member of a set, with all that decides whether it duplicates another.
type copyOfPhoto struct {
	*Medium
	fingerprint *likeness.Fingerprint
	marks       []string // it isn't a duplicate of a photo that has one of these too
	fromGuest   bool

	attachedSize int64
}

// judgedGroup is the best copy of a picture, followed by the others.
type judgedGroup struct {
	setID   string
	copies  []copyOfPhoto
	certain bool
}

func (g judgedGroup) ids() (ids []string) {
	for _, c := range g.copies {
		ids = append(ids, c.ID)
	}
	return ids
}

// isComparable reports whether a photo's fingerprint stands for its whole original. That of a cropped one doesn't,
// and a copy in its place would show what was cut away. Renditions that wait may still be those of an earlier crop.
func (m *Medium) isComparable() bool {
	return m.findable() && !m.Conceals() && !m.Flipped && m.Stage(RenditionsStage).State != Waiting
}

// updateDuplicates derives the groups afresh in which the changes may make a difference.
func updateDuplicates(tx *db.Tx, changes []change) error {
	judged := func(m *Medium) any {
		if !m.isComparable() {
			return nil
		}
		return []any{m.Version, m.StackID, m.moves(), m.Evidence, m.Model, m.Whereabouts}
	}
	var changed, destroyed []string
	for _, c := range changes {
		changed = append(changed, c.holdersAffected()...) // the space that they take may have changed
		if c.before == nil || c.before.Version == 0 || reflect.DeepEqual(judged(c.before), judged(c.after)) {
			continue
		}
		changed = append(changed, c.before.ID)
		if c.after == nil {
			destroyed = append(destroyed, c.before.ID)
		}
	}
	setIDs, err := setsOf(tx.Conn, changed)
	if err != nil {
		return err
	}
	return regroup(tx, setIDs, destroyed)
}

// regroupAround derives the groups afresh that any of the media could be in.
func regroupAround(tx *db.Tx, ids []string) error {
	setIDs, err := setsOf(tx.Conn, ids)
	if err != nil {
		return err
	}
	return regroup(tx, setIDs, nil)
}

// regroup stores the groups of some sets, leaving out the media that are about to be destroyed.
func regroup(tx *db.Tx, setIDs, destroyed []string) error {
	if len(setIDs) == 0 {
		return nil
	}
	groups, err := judgeSets(tx.Conn, setIDs, destroyed)
	if err != nil {
		return err
	}
	if err := tx.Exec("DELETE FROM duplicate_groups WHERE set_id IN (?)", setIDs); err != nil {
		return err
	}
	rows := make([][]any, len(groups))
	for i, g := range groups {
		var spare int64
		for _, c := range g.copies[1:] {
			if !c.InPlace() {
				spare += c.Size + c.attachedSize
			}
		}
		best := g.copies[0]
		_, reason := compareCopies(best, g.copies[1])
		rows[i] = []any{best.ID, best.UserID, g.setID, db.JSON[[]string]{V: g.ids()}, g.certain, reason, spare}
	}
	return tx.Insert("duplicate_groups (best_id, user_id, set_id, media_ids, certain, reason, spare_bytes)", rows, "")
}

func judgeSets(conn db.Conn, setIDs, leftOut []string) ([]judgedGroup, error) {
	members, err := db.Grouped(conn, "SELECT l.set_id, l.media_id FROM lookalikes l"+conn.ThenJoin()+
		"media m ON m.id = l.media_id WHERE l.set_id IN (?) AND m.trashed_at IS NULL", setIDs)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(members, func(_ string, ids []string) bool { return len(ids) < 2 }) // as most are after a merge
	copies := map[string]copyOfPhoto{}
	for ids := range slices.Chunk(without(slices.Concat(slices.Collect(maps.Values(members))...), leftOut), MaxBatch) {
		if err := loadCopies(conn, ids, copies); err != nil {
			return nil, err
		}
	}
	var groups []judgedGroup
	for setID, ids := range members {
		var set []copyOfPhoto
		for _, mediaID := range ids {
			if c, found := copies[mediaID]; found {
				set = append(set, c)
			}
		}
		groups = append(groups, judgeSet(setID, set)...)
	}
	return groups, nil
}

// loadCopies adds those of the media that can be in a group. One whose original is lost can't, since its copies are then all there is.
func loadCopies(conn db.Conn, ids []string, copies map[string]copyOfPhoto) error {
	media, err := Load(conn, ids)
	if err != nil {
		return err
	}
	fingerprints, err := loadFingerprints(conn, ids)
	if err != nil {
		return err
	}
	marks, err := distinctMarks(conn, ids)
	if err != nil {
		return err
	}
	guests, err := db.Column[string](conn, "SELECT media_id FROM guest_media WHERE media_id IN (?)", ids)
	if err != nil {
		return err
	}
	attachedSizes, err := db.Map[string, int64](conn, "SELECT id, attached_size FROM media WHERE id IN (?) AND NOT "+isLost, ids)
	for mediaID, m := range byID(media) {
		attachedSize, isIntact := attachedSizes[mediaID]
		if m.isComparable() && fingerprints[mediaID] != nil && isIntact {
			copies[mediaID] = copyOfPhoto{m, fingerprints[mediaID], marks[mediaID], slices.Contains(guests, mediaID), attachedSize}
		}
	}
	return err
}

// judgeSet holds each copy against the best one itself, so that a chain of small differences never joins two pictures.
func judgeSet(setID string, set []copyOfPhoto) (groups []judgedGroup) {
	slices.SortFunc(set, func(a, b copyOfPhoto) int {
		order, _ := compareCopies(a, b)
		return order
	})
	for len(set) > 1 {
		best, rest := set[0], []copyOfPhoto{}
		group := judgedGroup{setID: setID, copies: []copyOfPhoto{best}, certain: true}
		for _, other := range set[1:] {
			verdict := likeness.Different
			if !slices.ContainsFunc(group.copies, other.isKnownToDifferFrom) {
				verdict = likeness.Compare(best.fingerprint, other.fingerprint)
			}
			if verdict == likeness.Different {
				rest = append(rest, other)
				continue
			}
			group.copies = append(group.copies, other)
			group.certain = group.certain && verdict == likeness.Same && !other.needsALook(best)
		}
		if len(group.copies) > 1 {
			groups = append(groups, group)
		}
		set = rest
	}
	return groups
}

// isKnownToDifferFrom reports whether the user or the files say that two photos are not copies, however alike they look.
func (c copyOfPhoto) isKnownToDifferFrom(other copyOfPhoto) bool {
	marked := slices.ContainsFunc(c.marks, func(mark string) bool { return slices.Contains(other.marks, mark) })
	if marked || bothAre(c.StackID, other.StackID) || c.IsRAW() != other.IsRAW() || areOtherFrames(c.Medium, other.Medium) {
		return true
	}
	// Nothing blurs a PNG that keeps its size, so two screenshots of one screen that differ at all show different things.
	const rounding = 2
	lossless := c.MIME == "image/png" && other.MIME == c.MIME && c.Width == other.Width && c.Height == other.Height
	return lossless && likeness.Turn(c.fingerprint, other.fingerprint) == 0 && likeness.Gap(c.fingerprint, other.fingerprint) > rounding
}

// areOtherFrames reports whether cameras date two photos differently, and by something else than a corrected time zone.
func areOtherFrames(a, b *Medium) bool {
	if a.Model == "" || b.Model == "" || a.ShotAt == nil || b.ShotAt == nil || sameInstant(a, b) {
		return false
	}
	gap := a.shot().Sub(b.shot()).Abs()
	return gap < time.Second || gap%(15*time.Minute) != 0
}

// needsALook reports whether trashing a copy could lose something, even though its pixels pass for those of the best.
func (c copyOfPhoto) needsALook(best copyOfPhoto) bool {
	moreThanPixels := c.moves() || c.IsRAW() || c.mayBeAMaster() || c.isEditedCopy() || c.Model != "" && c.Model != best.Model
	inDoubt := func(c copyOfPhoto) bool { return c.fromGuest || c.BurstID != nil || c.IsScreenshot() }
	otherTime := c.ShotAt != nil && best.ShotAt != nil && !sameInstant(c.Medium, best.Medium)
	// A connected folder may be offline, or lose the file, and the stored copy would then have been the last.
	lastStored := best.InPlace() && !c.InPlace()
	return moreThanPixels || inDoubt(c) || inDoubt(best) || c.StackID != nil || otherTime || lastStored || c.mayBeSiblingOf(best)
}

// mayBeSiblingOf recognises what one program makes of two scenes that nearly agree: files of one format, shape and about one size.
// A copy is clearly smaller, or has the very same pixels.
func (c copyOfPhoto) mayBeSiblingOf(best copyOfPhoto) bool {
	if c.MIME != best.MIME || c.pixels() != best.pixels() {
		return false
	}
	distance, numbered := numbersApart(c.Medium, best.Medium)
	if c.Model != "" && numbered && distance > 0 {
		return true
	}
	return 10*c.Size > 9*best.Size && likeness.Gap(c.fingerprint, best.fingerprint) > 0
}

func (m *Medium) moves() bool { return m.ClipID != "" || m.Playback != meta.PlayNothing }

func (m *Medium) isLossless() bool {
	return m.MIME == "image/png" || m.MIME == "image/bmp" || m.mayBeAMaster()
}

// mayBeAMaster reports whether the format holds what no tile shows, such as layers, pages or deeper colour.
func (m *Medium) mayBeAMaster() bool {
	return m.MIME == "image/tiff" || m.MIME == "image/vnd.adobe.photoshop"
}

// compareCopies puts the better copy first, and names what decides.
func compareCopies(a, b copyOfPhoto) (order int, reason string) {
	// A JPEG that was converted from a HEIC may be larger, as may a WebP that was converted from a JPEG, and neither is better.
	isCameras := func(c copyOfPhoto, mime string) bool { return c.MIME == mime && c.Model != "" }
	for _, rule := range []struct {
		order  int
		reason string
	}{
		{trueFirst(!a.fromGuest, !b.fromGuest), "own"},
		{cmp.Compare(b.pixels(), a.pixels()), "pixels"},
		{trueFirst(a.moves(), b.moves()), "motion"},
		{trueFirst(a.Model != "", b.Model != ""), "camera"},
		{trueFirst(isCameras(a, "image/heic"), isCameras(b, "image/heic")), "format"},
		{trueFirst(a.isLossless(), b.isLossless()), "size"},
		{trueFirst(isCameras(a, "image/jpeg"), isCameras(b, "image/jpeg")), "format"},
		{cmp.Compare(b.Size, a.Size), "size"},
	} {
		if rule.order != 0 {
			return rule.order, rule.reason
		}
	}
	return cmp.Or(cmp.Compare(a.UploadedAt, b.UploadedAt), cmp.Compare(a.ID, b.ID)), "first"
}
