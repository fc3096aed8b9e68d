package scratch

import (
	"errors"
	"fmt"
	"os"
)

// File makes an empty file under parent, or else under TMPDIR. It has no name, so it vanishes when it is closed or the process dies.
func File(parent string) (*os.File, error) {
	file, err := os.CreateTemp(parent, "albumen-file-")
	if err != nil {
		return nil, fmt.Errorf("make a working file (TMPDIR chooses where): %w", err)
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
