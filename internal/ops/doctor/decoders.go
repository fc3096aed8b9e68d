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
	var abilities sandbox.Abilities
	started := e.check("A decoder starts", "Let this program run itself again, from /proc/self/exe on Linux.",
		func(ctx context.Context) (err error) {
			abilities, err = pool.Abilities(ctx)
			return err
		})
	if !started {
		return
	}
	e.check("libvips, LibRaw and FFmpeg are installed",
		"Install what docs/formats.md lists. ffmpeg must be the program itself, not a script or a snap. "+
			"The files that failed without it are then tried again.",
		func(context.Context) error {
			if len(abilities.Missing) > 0 {
				return fmt.Errorf("this machine lacks %s", strings.Join(abilities.Missing, ", "))
			}
			return nil
		})
	e.check("Decoders are confined",
		"Use Linux 5.13 or later with Landlock enabled, and let the container or the service use Landlock and seccomp.",
		func(context.Context) error {
			if len(abilities.Unconfined) > 0 {
				return caveat("this system lacks " + strings.Join(abilities.Unconfined, " and ") +
					", so a file that takes over a decoder could reach the server's data")
			}
			return nil
		})
}
