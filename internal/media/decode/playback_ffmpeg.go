package decode

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"albumen/internal/media/codec"
	"albumen/internal/media/meta"
)

// threads is how many ffmpeg may use for each of decoding, filtering and coding. Each thread holds frames of its own.
func (c *conversion) threads() string {
	if c.Frugal {
		return "1"
	}
	return strconv.Itoa(codec.Threads)
}

// input is a descriptor and its format is named, so that no playlist or reference in it can lead to another file or to the network.
func (c *conversion) input() []string {
	return []string{"-threads", c.threads(), "-protocol_whitelist", "file", "-f", c.format.Demuxer, "-i", "file:/dev/fd/3"}
}

// ffmpeg runs in the conversion's folder. The last of the options names the output, which gets no metadata.
func (c *conversion) ffmpeg(stdout io.Writer, options ...[]string) error {
	arguments := slices.Concat(options...)
	arguments = slices.Insert(arguments, len(arguments)-1, "-map_metadata", "-1", "-map_chapters", "-1", "-max_muxing_queue_size", "4096")
	arguments = slices.Insert(arguments, 0, "-nostdin", "-v", "error", "-y", "-filter_threads", c.threads())
	command := exec.Command("ffmpeg", arguments...)
	var said Log
	command.Dir, command.ExtraFiles, command.Stdout, command.Stderr = c.folder, []*os.File{c.original}, stdout, &said
	if _, err := c.original.Seek(0, io.SeekStart); err != nil { // on macOS, /dev/fd shares the position
		return err
	}
	err := command.Run()
	var exit *exec.ExitError
	const interrupted = 255
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return c.blame(codec.MissingError("ffmpeg"))
	case strings.Contains(said.String(), "No space left"): // it may exit with 0 all the same
		return fmt.Errorf("write the playback copy: %w", syscall.ENOSPC)
	case !errors.As(err, &exit) || exit.ExitCode() == interrupted:
		return err
	case exit.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL:
		return meta.Failuref(meta.Killed, "ffmpeg was killed, perhaps because the server ran out of memory.")
	}
	return c.undecodable(errors.New(strings.TrimSpace(said.String() + "\nffmpeg ended with " + exit.String())))
}
