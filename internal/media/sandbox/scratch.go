package sandbox

import (
	"os"

	"albumen/internal/kit/scratch"
)

// Scratch returns an empty file with no name, in the pool's folder for working files.
func (p *Pool) Scratch() (*os.File, error) { return scratch.File(p.options.TempDir) }
