package sandbox

import (
	"errors"
	"os"
)

// Scratch returns an empty file with no name, which vanishes when it is closed or the process dies.
func (p *Pool) Scratch() (*os.File, error) {
	file, err := os.CreateTemp(p.options.TempDir, "albumen-original-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
