package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"albumen/internal/media/confine"
	"albumen/internal/media/decode"
	"albumen/internal/media/meta"
	"albumen/internal/media/models"
	"albumen/internal/media/onnx"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/catalogue"
)

// networks are those that this child has opened. This file is the child's side of Recogniser.
var networks = map[recognition.Task]models.Network{}

// restrictForModels confines this process and only then loads ONNX Runtime, which thus never has the network.
func restrictForModels(j *modelJob) (lacking []string, err error) {
	if j.Purpose != describing {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, lowestPriority)
	}
	library := j.Folder.Runtime()
	rights := rightsFor(j)
	rights.Readable = append(rights.Readable, library, "/sys/devices/system/cpu") // it picks its code by the processor
	lacking, err = confine.Process(rights)
	if err != nil {
		return nil, err
	}
	return lacking, onnx.Load(library)
}

func rightsFor(j *modelJob) (rights confine.Rights) {
	if j.Purpose == preparing {
		return confine.Rights{Readable: slices.Collect(maps.Values(j.Published)), Folder: j.Into}
	}
	for _, task := range installedTasks(j.Folder) {
		model := catalogue.For(task)
		rights.Readable = slices.Concat(rights.Readable, model.Reads, []string{j.Folder.Of(model)})
		if j.Purpose == looking && model.Program != "" {
			rights.Program, _ = exec.LookPath(model.Program) // the network does without it if there is none
		}
	}
	return rights
}

// workWithModels does a job, and returns the answer.
func workWithModels(j *modelJob, parts [][]byte) message {
	var found recognition.Result
	var err error
	switch j.Purpose {
	case looking:
		found, err = look(j, parts[0])
	case describing:
		found.Content, err = describe(j)
	case preparing:
		err = catalogue.For(j.Tasks[0]).Prepare(j.Published, j.Into)
	}
	if err == nil {
		return message{Done: &outcome{Recognised: &found}}
	}
	if failure, ok := errors.AsType[*meta.Failure](err); ok {
		return message{Done: &outcome{Failure: failure}}
	}
	if tellsOfNoMemory(strings.ToLower(err.Error())) {
		return message{Done: &outcome{Failure: meta.Failuref(meta.OutOfMemory, "Recognition takes more memory than it may use.")}}
	}
	return message{Done: &outcome{Error: err.Error()}}
}

func look(j *modelJob, data []byte) (found recognition.Result, err error) {
	preview, err := decode.OpenPreview(data)
	if err != nil {
		return found, err
	}
	for _, model := range catalogue.All {
		if !slices.Contains(j.Tasks, model.Task) {
			continue
		}
		network, err := networkOf(j.Folder, model)
		if err != nil {
			return found, err
		}
		if err := network.Look(preview, &found); err != nil {
			return found, err
		}
	}
	return found, nil
}

func describe(j *modelJob) (recognition.Vector, error) {
	network, err := networkOf(j.Folder, catalogue.For(recognition.Content))
	if err != nil {
		return nil, err
	}
	return network.(models.Describer).Describe(j.Words)
}

func networkOf(folder models.Folder, model *models.Model) (models.Network, error) {
	if network, ok := networks[model.Task]; ok {
		return network, nil
	}
	network, err := model.Open(folder.Of(model))
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", model.Title, err)
	}
	networks[model.Task] = network
	return network, nil
}
