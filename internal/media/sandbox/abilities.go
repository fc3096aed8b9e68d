package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"albumen/internal/media/codec"
)

// Abilities is what a machine can decode.
type Abilities struct {
	Missing    []string // the libraries, codecs and programs that aren't installed
	Memory     int64    // in bytes: the most that one file may use
	Unconfined []string // what the system lacks to confine children: "Landlock", "seccomp" or both
}

// String is the same for machines on which the same files fail. When it changes, their failures are worth another try.
func (a Abilities) String() string {
	text := fmt.Sprintf("%d MB", a.Memory>>20)
	if len(a.Missing) > 0 {
		text += " without " + strings.Join(a.Missing, ", ")
	}
	return text
}

// Abilities asks a new child what it can load, so it notices what was installed while this program ran.
func (p *Pool) Abilities(ctx context.Context) (Abilities, error) {
	result, err := p.run(ctx, p.survey, p.options.Timeout, job{Survey: true}, nil)
	if result.Failure != nil {
		err = result.Failure
	}
	if err == nil && result.abilities == nil {
		err = errors.New("the render process gave no answer")
	}
	if err != nil {
		return Abilities{}, fmt.Errorf("find out what this machine can decode: %w", err)
	}
	result.abilities.Memory = p.Memory()
	return *result.abilities, nil
}

// survey is the child's side of Abilities.
func survey(unconfined []string) *Abilities {
	found := &Abilities{Missing: codec.Missing(), Unconfined: unconfined}
	if exec.Command("ffmpeg", "-version").Run() != nil {
		found.Missing = append(found.Missing, "ffmpeg")
	}
	return found
}
