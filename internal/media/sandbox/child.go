package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"syscall"

	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
)

// childFlag is an argument, not a variable, so that a program that forgot RunIfChild refuses it and stops.
const childFlag = "--render-child"

const (
	socketDescriptor = 3
	// Requests go before thumbnails, and those before playback copies.
	lowPriority    = 10
	lowestPriority = 19
)

// RunIfChild does a pool's work and never returns, if a pool started this process. Call it first in main and TestMain.
func RunIfChild() {
	if len(os.Args) != 3 || os.Args[1] != childFlag {
		return
	}
	fmt.Fprintln(os.Stderr, serve())
	os.Exit(1)
}

func serve() error {
	memoryLimit, err := strconv.ParseUint(os.Args[2], 10, 63)
	if err != nil {
		return err
	}
	parent, err := newWire(os.NewFile(socketDescriptor, "parent"))
	if err != nil {
		return err
	}
	confine(memoryLimit)

	inbox := make(chan message)
	go listen(parent, inbox)
	for next := (message{Ready: true}); ; next = work(parent, inbox) {
		if err := parent.send(next); err != nil {
			return err
		}
	}
}

// confine applies the limits that the system offers. macOS doesn't enforce that on memory.
func confine(memoryLimit uint64) {
	debug.SetMemoryLimit(int64(memoryLimit / 2))
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryLimit, Max: memoryLimit})
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
	_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, lowPriority)
	// When a container runs out of memory, the kernel is to kill this process and spare the server.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
}

// listen reads all the time, so that it notices the parent's death even in mid-job.
func listen(parent wire, inbox chan<- message) {
	var unfinished string
	for {
		m, err := parent.receive(true)
		if err != nil {
			_ = os.RemoveAll(unfinished)
			_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) // the group that this process leads, so ffmpeg too
			os.Exit(0)
		}
		if m.Job != nil {
			unfinished = m.Job.PlaybackFolder
		}
		inbox <- m
	}
}

// work waits for a job, does it, and returns the answer.
func work(parent wire, inbox <-chan message) message {
	m := <-inbox
	if m.Job.Survey {
		return message{Done: &outcome{Abilities: survey()}}
	}
	original := &watchedReader{ReaderAt: &remoteFile{parent: parent, inbox: inbox, size: m.Job.Size}}
	if m.file != nil {
		defer m.file.Close()
		original.ReaderAt = m.file
	}
	source := io.NewSectionReader(original, 0, m.Job.Size)

	answer := message{Done: &outcome{}}
	var err error
	if m.Job.PlaybackFolder != "" {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, lowestPriority)
		err = decode.Playback(source, m.file, m.Job.PlaybackFolder)
	} else {
		var made decode.Renditions
		made, err = decode.Render(source, m.Job.Rotation, func(learned meta.Metadata) {
			_ = parent.send(message{Learned: &learned}) // if the parent is gone, listen ends the process
		})
		answer.parts = [][]byte{made.Tile, made.Preview, made.Placeholder}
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

// watchedReader remembers a fault of the disk, which decoders would report as damage to the file.
type watchedReader struct {
	io.ReaderAt
	err error
}

func (r *watchedReader) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.ReaderAt.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = err
	}
	return n, err
}
