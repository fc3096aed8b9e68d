package rig

import (
	"fmt"
	"os"
	"path/filepath"

	"albumen/internal/kit/filename"
)

// WriteRoll makes each copy of a sample a photo of its own, by a few bytes after its end.
func WriteRoll(folder, samples string, photos int) error {
	entries, err := os.ReadDir(samples)
	if err != nil {
		return err
	}
	var jpegs []string
	for _, entry := range entries {
		if filename.HasEnding(entry.Name(), ".jpg", ".jpeg") {
			jpegs = append(jpegs, filepath.Join(samples, entry.Name()))
		}
	}
	if len(jpegs) == 0 {
		return fmt.Errorf("%s has no JPEGs", samples)
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	var total int
	for i := range photos {
		photo, err := os.ReadFile(jpegs[i%len(jpegs)])
		if err != nil {
			return err
		}
		total += len(photo)
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("IMG_%05d.jpg", i)), fmt.Append(photo, i), 0o600); err != nil {
			return err
		}
	}
	fmt.Printf("%d photos, %.1f GB\n", photos, float64(total)/1e9)
	return nil
}
