package doctor

import (
	"context"
	"fmt"
	"strings"

	"albumen/internal/media/sandbox"
)

func (e *exam) decoders() {
	pool := sandbox.NewPool(sandbox.Options{})
	defer pool.Close()
	e.check("libvips, LibRaw and FFmpeg are installed",
		"Install what docs/formats.md lists. The files that failed without it are then tried again.",
		func(ctx context.Context) error {
			abilities, err := pool.Abilities(ctx)
			if len(abilities.Missing) > 0 {
				return fmt.Errorf("this machine lacks %s", strings.Join(abilities.Missing, ", "))
			}
			return err
		})
}
