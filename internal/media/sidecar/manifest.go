package sidecar

import (
	"encoding/json"
	"fmt"
	"io"
)

// ManifestName is the file at the top of an export that lists its albums.
const ManifestName = "albumen.json"

// ManifestVersion is the one format that this program reads and writes.
const ManifestVersion = 1

// Manifest lists the albums of an export.
type Manifest struct {
	Version int     `json:"version"`
	UserID  string  `json:"userId"`
	Albums  []Album `json:"albums"`
}

// Album is an album in a manifest. Paths start at the manifest's folder, and use forward slashes.
type Album struct {
	ID          string   `json:"id,omitempty"`
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty"`
	Sort        string   `json:"sort,omitempty"`
	Cover       string   `json:"cover,omitempty"`
	EditedAt    int64    `json:"editedAt,omitempty"` // Unix milliseconds
	Files       []string `json:"files,omitempty"`
	Order       []string `json:"order,omitempty"` // the files of an album that is sorted manually
	Albums      []Album  `json:"albums,omitempty"`
}

// ReadManifest reads the manifest of an export.
func ReadManifest(r io.Reader) (Manifest, error) {
	var manifest Manifest
	if err := json.NewDecoder(Text(r)).Decode(&manifest); err != nil {
		return Manifest{}, fmt.Errorf("not a valid list of albums: %w", err)
	}
	if manifest.Version != ManifestVersion {
		return Manifest{}, fmt.Errorf("it has version %d, and this program reads version %d", manifest.Version, ManifestVersion)
	}
	return manifest, nil
}
