package sandbox

import (
	"context"
	"io"
	"time"
)

// RunInFolder gives a child the rights of a playback job, with an original that the test can hold back.
func (p *Pool) RunInFolder(ctx context.Context, folder string, original io.ReaderAt) error {
	_, err := p.run(ctx, p.playback, time.Minute, job{Size: 1, PlaybackFolder: folder}, original)
	return err
}

// LookingMemory tells the child that analyses pictures from the others.
var LookingMemory = needs[looking].memory
