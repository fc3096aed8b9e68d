package apptest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/intake/folder"
)

// FolderSettings allow the folders under a root, and have their files read almost at once.
func FolderSettings(root string) []string {
	return []string{"ALBUMEN_FOLDER_ROOTS=" + root, "ALBUMEN_FOLDER_QUIET=30ms"}
}

// Folder is a folder on this machine that a test fills and an admin connects.
type Folder struct {
	Path  string
	ID    string
	Admin *User
	t     testing.TB
}

// NewFolder makes an empty folder.
func (u *User) NewFolder(path string) *Folder {
	require.NoError(u.t, os.MkdirAll(path, 0o755))
	return &Folder{Path: path, Admin: u, t: u.t}
}

// At is the whole path of something in the folder.
func (f *Folder) At(name string) string { return filepath.Join(f.Path, name) }

// Write makes or overwrites a file.
func (f *Folder) Write(name string, content []byte) {
	require.NoError(f.t, os.MkdirAll(filepath.Dir(f.At(name)), 0o755))
	require.NoError(f.t, os.WriteFile(f.At(name), content, 0o644))
}

// Move renames a file or a directory.
func (f *Folder) Move(from, to string) {
	require.NoError(f.t, os.MkdirAll(filepath.Dir(f.At(to)), 0o755))
	require.NoError(f.t, os.Rename(f.At(from), f.At(to)))
}

// Remove deletes a file or a directory.
func (f *Folder) Remove(name string) { require.NoError(f.t, os.RemoveAll(f.At(name))) }

// API is the folder's path in the API.
func (f *Folder) API() string { return "/admin/folders/" + f.ID }

// Connect gives the folder to a user, and waits for its first scan.
func (f *Folder) Connect(owner *User) folder.Connected {
	f.t.Helper()
	f.ID = f.Admin.Must("POST", "/admin/folders", JSON{"path": f.Path, "userId": owner.ID})["id"].(string)
	return f.Scanned()
}

// Scan asks for a scan, and waits for it.
func (f *Folder) Scan() folder.Connected {
	f.t.Helper()
	f.Admin.Must("POST", f.API()+"/scan", nil)
	return f.Scanned()
}

// Scanned waits until the folder is no longer being scanned.
func (f *Folder) Scanned() folder.Connected {
	f.t.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(25 * time.Millisecond) {
		var list struct{ Items []folder.Connected }
		require.NoError(f.t, f.Admin.Do(f.t.Context(), "GET", "/admin/folders", nil, &list))
		for _, connected := range list.Items {
			if connected.ID == f.ID && connected.State != "scanning" {
				return connected
			}
		}
		require.True(f.t, time.Now().Before(deadline), "%s is still being scanned", f.Path)
	}
}
