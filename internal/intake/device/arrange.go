package device

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
)

// maxCopied bounds one transaction. No backup app copies folders, but WebDAV has it.
const maxCopied = 10_000

var (
	errExists     = fault.New(http.StatusMethodNotAllowed, "exists", "There is something at this path already.")
	errOccupied   = fault.New(http.StatusPreconditionFailed, "exists", "There is something at the destination already.")
	errIsRoot     = fault.New(fault.Forbidden, "forbidden", "The device's own folder can't be moved or removed.")
	errIntoItself = fault.New(fault.Forbidden, "forbidden", "Nothing can be moved or copied onto itself, into itself or over its folder.")
	errTooDeep    = fault.New(fault.Forbidden, "too_deep", "Folders can be nested %d deep.", maxDepth)
	errBigCopy    = fault.New(fault.NoSpace, "too_many_paths", "One request can copy %d files and folders.", maxCopied)
)

// MakeSubfolder makes an empty one in a subfolder that exists.
func (f *Folder) MakeSubfolder(ctx context.Context, p Path) (Entry, error) {
	made := Entry{ID: newEntryID(), Kind: Subfolder, ModifiedAt: time.Now()}
	err := f.change(ctx, func(e *editor) error {
		at, err := f.spotOf(e.tx.Conn, p)
		switch {
		case err != nil:
			return err
		case at.occupant != nil:
			return errExists
		case len(at.unmade) > 0:
			return errNoParent
		}
		made.parentID, made.Name = at.parentID(), at.name
		return e.insert(made)
	})
	return made, err
}

// Delete forgets a path, and all under it. The photos that were sent there stay in the library.
func (f *Folder) Delete(ctx context.Context, p Path) error {
	if len(p) == 0 {
		return errIsRoot
	}
	return f.change(ctx, func(e *editor) error {
		entry, err := f.find(e.tx.Conn, p)
		if err != nil {
			return err
		}
		return e.remove(entry)
	})
}

// SetTime changes when a path was modified. That also dates a medium which has no better date.
func (f *Folder) SetTime(ctx context.Context, p Path, modifiedAt time.Time) error {
	return f.change(ctx, func(e *editor) error {
		entry, err := f.find(e.tx.Conn, p)
		if err != nil {
			return err
		}
		err = e.tx.Exec("UPDATE device_entries SET modified_at = ? WHERE device_id = ? AND id = ?",
			modifiedAt.UnixMilli(), f.DeviceID, entry.ID)
		if err != nil || entry.Kind != Medium {
			return err
		}
		return library.Correct(e.tx, f.caller, entry.Bytes, library.Correction{ModifiedAt: &modifiedAt})
	})
}

// Route says from where to where something is moved or copied.
type Route struct {
	From, To  Path
	Overwrite bool
}

// Move gives an entry another path. A photo that was sent under a temporary name gets the new one.
func (f *Folder) Move(ctx context.Context, route Route) (Placed, error) {
	return f.relocate(ctx, route, func(e *editor, from, to Entry) (Entry, error) {
		err := e.tx.Exec("UPDATE device_entries SET parent_id = ?, name = ?, stem = ? WHERE device_id = ? AND id = ?",
			to.parentID, to.Name, stemOf(to.Name), f.DeviceID, to.ID)
		if err != nil {
			return to, fmt.Errorf("move a path: %w", err)
		}
		if to.Kind != Medium {
			return to, nil
		}
		renamed := library.Correction{OldName: norm.NFC.String(from.Name), NewName: norm.NFC.String(to.Name)}
		renamed.FolderDate = library.DateOfFolder(route.To.folders())
		return to, library.Correct(e.tx, f.caller, to.Bytes, renamed)
	})
}

// Copy gives a second path to an entry, and if deep to all that is in it. The library doesn't grow.
func (f *Folder) Copy(ctx context.Context, route Route, deep bool) (Placed, error) {
	return f.relocate(ctx, route, func(e *editor, from, to Entry) (Entry, error) {
		to.ID = newEntryID()
		c := copier{editor: e, deep: deep}
		return to, c.copy(from, to)
	})
}

// relocate checks a route and clears its end. Place gets the entry as it is, and as it is to be.
func (f *Folder) relocate(ctx context.Context, route Route, place func(e *editor, from, to Entry) (Entry, error)) (Placed, error) {
	if len(route.From) == 0 || len(route.To) == 0 {
		return Placed{}, errIsRoot
	}
	var placed Placed
	err := f.change(ctx, func(e *editor) error {
		from, at, err := e.checkRoute(route)
		if err != nil {
			return err
		}
		if at.occupant != nil {
			if err := e.remove(*at.occupant); err != nil {
				return err
			}
		}
		to := from
		to.parentID, to.Name = at.parentID(), at.name
		to, err = place(e, from, to)
		if err != nil {
			return err
		}
		placed = Placed{Entry: to, Replaced: at.occupant != nil}
		return e.matchSidecars(placed)
	})
	return placed, err
}

func (e *editor) checkRoute(route Route) (Entry, spot, error) {
	source, err := e.spotOf(e.tx.Conn, route.From)
	if err != nil {
		return Entry{}, spot{}, err
	}
	if source.occupant == nil {
		return Entry{}, spot{}, ErrNoEntry
	}
	from := *source.occupant
	at, err := e.spotOf(e.tx.Conn, route.To)
	if err != nil {
		return from, at, err
	}
	// Another Unicode form of a name may be another file's, or be what this one is renamed to.
	if at.occupant != nil && at.occupant.Name != at.name && at.occupant.Kind != Subfolder {
		at.occupant = nil
	}
	switch {
	case len(at.unmade) > 0:
		return from, at, errNoParent
	case includes(at.parents, from):
		return from, at, errIntoItself
	case at.occupant != nil && (at.occupant.ID == from.ID || includes(source.parents, *at.occupant)):
		return from, at, errIntoItself
	case at.occupant != nil && !route.Overwrite:
		return from, at, errOccupied
	case from.Kind == Subfolder && len(route.To) > len(route.From):
		return from, at, e.checkDepth(from, maxDepth-len(route.To))
	}
	return from, at, nil
}

func includes(entries []Entry, wanted Entry) bool {
	return slices.ContainsFunc(entries, func(e Entry) bool { return e.ID == wanted.ID })
}

// checkDepth fails if a subfolder has more levels in it than are left, since no path could name those.
func (e *editor) checkDepth(subfolder Entry, left int) error {
	condition := "parent_id = ? AND kind = '" + string(Subfolder) + "'"
	if left == 0 {
		condition = "parent_id = ? LIMIT 1"
	}
	inside, err := e.entries(e.tx.Conn, condition, subfolder.ID)
	if err != nil {
		return err
	}
	for _, entry := range inside {
		if left == 0 {
			return errTooDeep
		}
		if err := e.checkDepth(entry, left-1); err != nil {
			return err
		}
	}
	return nil
}

type copier struct {
	*editor
	deep   bool
	copied int
}

func (c *copier) copy(from, to Entry) error {
	c.copied++
	if c.copied > maxCopied {
		return errBigCopy
	}
	if err := c.insert(to); err != nil {
		return err
	}
	if from.Kind == SmallFile {
		return c.copySmall(from.ID, to.ID)
	}
	if from.Kind != Subfolder || !c.deep {
		return nil
	}
	inside, err := c.entries(c.tx.Conn, "parent_id = ? LIMIT ?", from.ID, maxCopied)
	if err != nil {
		return err
	}
	for _, entry := range inside {
		twin := entry
		twin.ID, twin.parentID = newEntryID(), to.ID
		if err := c.copy(entry, twin); err != nil {
			return err
		}
	}
	return nil
}
