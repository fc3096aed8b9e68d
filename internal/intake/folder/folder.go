// Package folder turns the files of connected folders into media, and leaves them where they are.
// It reaches them only through package readonly.
package folder

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"albumen/internal/account"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/readonly"
	"albumen/internal/library"
	"albumen/internal/media/scan"
	"albumen/internal/store/blob"
	"albumen/internal/store/db"
	"albumen/internal/store/lease"
)

// Folders connects folders and scans them.
type Folders struct {
	DB      *db.DB
	Store   blob.Store
	Library *library.Library
	Leases  lease.Keeper
	Log     *slog.Logger

	Roots    readonly.Roots
	StoreDir string        // where the embedded profile has its files
	Interval time.Duration // between scans that nobody asks for; zero for none
	Quiet    time.Duration // for which a file must stay as it is before it is read
}

var (
	errNoRoots = fault.New(fault.Conflict, "no_folder_roots",
		"No folder can be connected until the server's operator names the allowed ones in ALBUMEN_FOLDER_ROOTS.")
	errOutside = fault.New(fault.Invalid, "folder_not_allowed", "That path isn't under any of the folders in ALBUMEN_FOLDER_ROOTS.")
	errOwnData = fault.New(fault.Invalid, "folder_is_data", "That is Albumen's own data or one of its backups, which can't be connected.")
)

// Connected is a folder as an admin sees it.
type Connected struct {
	ID        string              `json:"id"`
	Path      string              `json:"path"`
	UserID    string              `json:"userId"`
	UserEmail string              `json:"userEmail"`
	State     library.FolderState `json:"state" enum:"scanning,online,offline,disconnected"`
	ScannedAt *time.Time          `json:"scannedAt,omitempty" doc:"When the last scan ended"`
	Missing   int                 `json:"missing" doc:"The media whose files have gone from it"`
	Scan      library.ScanReport  `json:"scan" doc:"The scan that is under way, or else the last"`
}

// List describes everyone's folders.
func (f *Folders) List(ctx context.Context) ([]Connected, error) {
	folders, err := library.Folders(f.DB.Primary(ctx))
	if err != nil {
		return nil, err
	}
	statuses := make([]Connected, len(folders))
	for i, folder := range folders {
		statuses[i], err = f.statusOf(ctx, folder)
		if err != nil {
			return nil, err
		}
	}
	return statuses, nil
}

func (f *Folders) statusOf(ctx context.Context, folder library.Folder) (status Connected, err error) {
	defer fault.While(&err, "describing folder %s", folder.ID)
	status = Connected{ID: folder.ID, Path: folder.Path, UserID: folder.UserID, State: folder.State, Scan: folder.Report.V}
	switch {
	case folder.State == library.Disconnected:
	case !f.Roots.Cover(folder.Path):
		status.State = library.Offline
		status.Scan = library.ScanReport{ProblemCount: 1, Problems: []library.ScanProblem{{Path: ".", Code: notAllowed}}}
	case folder.Asked > folder.Answered:
		status.State = library.Scanning
	}
	if folder.ScannedAt != 0 {
		status.ScannedAt = new(db.Time(folder.ScannedAt))
	}
	status.UserEmail, err = account.EmailOf(f.DB.Primary(ctx), folder.UserID)
	if err != nil {
		return status, err
	}
	status.Missing, err = library.CountMissing(f.DB.Primary(ctx), folder.ID)
	return status, err
}

func (f *Folders) status(ctx context.Context, folderID string) (Connected, error) {
	folder, err := library.FolderByID(f.DB.Primary(ctx), folderID)
	if err != nil {
		return Connected{}, err
	}
	return f.statusOf(ctx, folder)
}

// Connect gives a user a folder. Its first scan starts at once.
func (f *Folders) Connect(ctx context.Context, userID, path string) (Connected, error) {
	path, err := f.look(path)
	if err != nil {
		return Connected{}, err
	}
	folderID, err := f.Library.ConnectFolder(ctx, userID, path)
	if err != nil {
		return Connected{}, err
	}
	return f.status(ctx, folderID)
}

// Move says where a folder is now, as after a change of machine. It also connects one that was disconnected.
func (f *Folders) Move(ctx context.Context, folderID, path string) (Connected, error) {
	err := f.with(ctx, folderID, func(ctx context.Context, folder library.Folder) error {
		path, err := f.look(path)
		if err != nil {
			return err
		}
		return f.Library.MoveFolder(ctx, folder, path)
	})
	if err != nil {
		return Connected{}, err
	}
	return f.status(ctx, folderID)
}

// Scan asks for a scan, and doesn't wait for it.
func (f *Folders) Scan(ctx context.Context, folderID string) (Connected, error) {
	err := f.with(ctx, folderID, func(ctx context.Context, folder library.Folder) error { return f.Library.AskForScan(ctx, folder.ID) })
	if err != nil {
		return Connected{}, err
	}
	return f.status(ctx, folderID)
}

// Disconnect takes a folder's media out of sight. They come back whole if it is connected again.
func (f *Folders) Disconnect(ctx context.Context, folderID string) error {
	return f.with(ctx, folderID, f.Library.DisconnectFolder)
}

// Remove forgets a disconnected folder and its media.
func (f *Folders) Remove(ctx context.Context, folderID string) error {
	return f.with(ctx, folderID, f.Library.RemoveFolder)
}

// Missing reads a page of the files that have gone from a folder.
func (f *Folders) Missing(ctx context.Context, folderID string, paging library.Paging) (library.Page[library.MissingFile], error) {
	if _, err := library.FolderByID(f.DB.Primary(ctx), folderID); err != nil {
		return library.Page[library.MissingFile]{}, err
	}
	return library.MissingFiles(f.DB.Primary(ctx), folderID, paging)
}

// ForgetMissing gives up the media whose files have gone from a folder.
func (f *Folders) ForgetMissing(ctx context.Context, folderID string) error {
	return f.with(ctx, folderID, f.Library.ForgetMissing)
}

// with works on a folder to the end, even if the browser stops waiting for a large one.
func (f *Folders) with(ctx context.Context, folderID string, work func(context.Context, library.Folder) error) error {
	folder, err := library.FolderByID(f.DB.Primary(ctx), folderID)
	if err != nil {
		return err
	}
	return work(context.WithoutCancel(ctx), folder)
}

// Listing is one step in choosing a folder.
type Listing struct {
	Path    string   `json:"path" doc:"Empty for the list of roots"`
	Parent  string   `json:"parent" doc:"Empty for a root"`
	Folders []Choice `json:"folders"`
}

// Choice is a folder that can be entered or connected.
type Choice struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// Browse lists the folders in one, or with no path the roots.
func (f *Folders) Browse(path string) (Listing, error) {
	listing := Listing{Folders: []Choice{}}
	if path == "" {
		for _, root := range f.Roots {
			listing.Folders = append(listing.Folders, Choice{Name: root, Path: root})
		}
		return listing, nil
	}
	path, err := f.look(path)
	if err != nil {
		return listing, err
	}
	listing.Path = path
	if parent := filepath.Dir(path); parent != path && f.Roots.Cover(parent) {
		listing.Parent = parent
	}
	names, err := f.foldersIn(path)
	if err != nil {
		return listing, cannotOpen(err)
	}
	for _, name := range names {
		listing.Folders = append(listing.Folders, Choice{Name: readonly.Readable(name), Path: filepath.Join(path, name)})
	}
	slices.SortFunc(listing.Folders, func(a, b Choice) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return listing, nil
}

func (f *Folders) foldersIn(path string) ([]string, error) {
	tree, err := f.Roots.Open(path)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	names, err := tree.Names(".")
	return slices.DeleteFunc(names, func(name string) bool {
		entry, err := tree.Stat(name)
		return err != nil || !entry.Type.IsDir() || scan.PassesOver(name)
	}), err
}

// look returns the path by which a folder that an admin has named is known, if it may be connected.
func (f *Folders) look(given string) (string, error) {
	if len(f.Roots) == 0 {
		return "", errNoRoots
	}
	path, err := f.Roots.Resolve(given)
	if err != nil {
		return "", cannotOpen(err)
	}
	if _, err := f.list(path); err != nil {
		return "", cannotOpen(err)
	}
	if f.isInOwnData(path) {
		return "", errOwnData
	}
	return path, nil
}

func (f *Folders) list(path string) ([]string, error) {
	tree, err := f.Roots.Open(path)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	return tree.Names(".")
}

func cannotOpen(err error) error {
	if errors.Is(err, readonly.ErrOutside) {
		return errOutside
	}
	if ofPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = ofPath.Err
	}
	return fault.New(fault.Invalid, "folder_unreadable", "The server can't read that folder: %s.", err)
}
