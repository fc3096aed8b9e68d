package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/cli/importer"
)

// server is a running server with one account.
type server struct {
	*rig.Server
	dir    string
	client *client.Client
}

// measurement is one run of the client.
type measurement struct {
	importer.Report
	elapsed, processor time.Duration
	busy               float64 // share of all cores
	peakMB             float64
}

func (s *server) upload(ctx context.Context, folder string) (m measurement, err error) {
	var out bytes.Buffer
	command := s.Command(ctx, "bin/albumen", "upload", "--json", folder)
	command.Env = []string{"ALBUMEN_URL=" + s.client.BaseURL(), "ALBUMEN_TOKEN=" + s.client.Token(), "ALBUMEN_CONFIG_DIR=" + s.dir}
	command.Stdout = &out
	syscall.Sync() // so that flushing the files that were just generated isn't timed
	busyBefore, allBefore, err := processorTicks()
	if err != nil {
		return m, err
	}
	m.elapsed, m.peakMB, err = rig.Run(command)
	if err != nil {
		return m, err
	}
	m.processor = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	busy, all, badTicks := processorTicks()
	m.busy = (busy - busyBefore) / (all - allBefore)
	return m, errors.Join(badTicks, json.Unmarshal(out.Bytes(), &m.Report))
}

// processorTicks counts the machine's time so far. Waiting for the disk doesn't count as busy.
func processorTicks() (busy, all float64, err error) {
	stat, err := os.ReadFile("/proc/stat")
	if err != nil {
		return 0, 0, err
	}
	var user, nice, system, idle, disk, irq, softIRQ float64
	_, err = fmt.Sscanf(string(stat), "cpu %f %f %f %f %f %f %f", &user, &nice, &system, &idle, &disk, &irq, &softIRQ)
	busy = user + nice + system + irq + softIRQ
	return busy, busy + idle + disk, err
}
