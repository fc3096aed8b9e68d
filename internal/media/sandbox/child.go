package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"albumen/internal/media/confine"
	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
)

// childFlag is an argument, not a variable, so that a program that forgot RunIfChild refuses it and stops.
const childFlag = "--render-child"

const (
	socketDescriptor = 3
	// Requests go before thumbnails, and those before playback copies and recognition.
	lowPriority    = 10
	lowestPriority = 19
)

// RunIfChild does a pool's work and never returns, if a pool started this process. Call it first in main and TestMain.
func RunIfChild() {
	if len(os.Args) != 3 || os.Args[1] != childFlag {
		return
	}
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve() error {
	share, err := strconv.ParseInt(os.Args[2], 10, 64)
	if err != nil {
		return err
	}
	parent, err := newWire(os.NewFile(socketDescriptor, "parent"))
	if err != nil {
		return err
	}
	inbox := make(chan message)
	go listen(parent, inbox)
	if err := parent.send(message{Ready: true}); err != nil {
		return err
	}

	// The first job decides the rights, and no byte of its file is read before they are all that is left.
	m := <-inbox
	lacking, err := restrict(share, m)
	if err != nil {
		return errors.Join(err, parent.send(message{Done: &outcome{Error: err.Error()}}))
	}
	if m.Job.Survey {
		return parent.send(message{Done: &outcome{Abilities: survey(lacking)}})
	}
	for ; ; m = <-inbox {
		if err := parent.send(work(parent, inbox, m)); err != nil {
			return err
		}
	}
}

// restrict limits and confines this process for a job, and names the parts of confinement that the system lacks.
func restrict(share int64, m message) (lacking []string, err error) {
	limitMemory(share, m.Job.PlaybackFolder != "")
	setLimit(syscall.RLIMIT_CORE, 0)
	if m.Job.Models != nil {
		return restrictForModels(m.Job.Models)
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, lowPriority)
	if m.Job.rendersOnly() {
		return confine.Process(confine.Rights{})
	}
	rights := confine.Rights{Folder: m.Job.PlaybackFolder}
	rights.Program, _ = exec.LookPath("ffmpeg") // if there is none, the job says so
	if m.file != nil {
		rights.Input = fmt.Sprintf("/proc/self/fd/%d", m.file.Fd())
	}
	return confine.Process(rights)
}

// listen reads all the time, so that it notices the parent's death even in mid-job.
func listen(parent wire, inbox chan<- message) {
	for {
		m, err := parent.receive(true)
		if err != nil {
			_ = syscall.Kill(0, syscall.SIGKILL) // the group that this process leads, so ffmpeg too
			os.Exit(0)
		}
		inbox <- m
	}
}

// work does a job, and returns the answer.
func work(parent wire, inbox <-chan message, m message) message {
	if m.Job.Models != nil {
		return workWithModels(m.Job.Models, m.parts)
	}
	original := &original{ReaderAt: &remoteFile{parent: parent, inbox: inbox, size: m.Job.Size}, file: m.file}
	defer original.close()
	if m.file != nil {
		original.ReaderAt = m.file
	}
	source := io.NewSectionReader(original, 0, m.Job.Size)

	answer := message{Done: &outcome{}}
	var err error
	learn := func(learned meta.Metadata) {
		_ = parent.send(message{Learned: &learned}) // if the parent is gone, listen ends the process
	}
	switch {
	case m.Job.PlaybackFolder != "":
		if !m.Job.Urgent {
			_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, lowestPriority)
		}
		err = decode.Playback(source, m.file, m.Job.PlaybackFolder, m.Job.Playback)
	case m.Job.Extent != decode.Everything:
		err = decode.Describe(source, m.Job.Extent, learn)
	default:
		var made decode.Renditions
		if m.Job.InFull {
			made.Preview, err = decode.Full(source, m.Job.Edits)
		} else {
			made, err = decode.Render(source, m.Job.Edits, learn)
		}
		answer.parts = [][]byte{made.Tile, made.Preview, made.Placeholder, made.Fingerprint}
		answer.Done.Starved = made.Starved
	}
	var failure *meta.Failure
	switch {
	case original.err != nil:
		answer.Done.Error = original.err.Error()
	case errors.As(err, &failure):
		answer.Done.Failure = failure
	case err != nil:
		answer.Done.Error = err.Error()
	}
	return answer
}
