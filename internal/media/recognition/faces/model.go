// Package faces finds faces with YuNet, and tells them apart with SFace.
package faces

import (
	"path/filepath"

	"albumen/internal/media/models"
	"albumen/internal/media/onnx"
	"albumen/internal/media/recognition"
)

const (
	yuNet = "face_detection_yunet_2023mar_int8bq.onnx"
	sFace = "face_recognition_sface_2021dec_int8bq.onnx"

	detectorFile  = "detector.onnx"
	describerFile = "describer.onnx"
)

// Model is the description of the two networks.
var Model = &models.Model{
	Task:    recognition.Faces,
	ID:      "yunet-sface-1",
	Title:   "YuNet + SFace",
	Licence: "MIT, Apache-2.0",
	Files: []models.File{
		{
			Name:   yuNet,
			URL:    models.OnHuggingFace("opencv/face_detection_yunet", "3cc26e7f1014a5ee5d74a42acee58bafc9d0a310", yuNet),
			Size:   122_489,
			SHA256: "49f000ec501fef24739071fc7e68267d32209045b6822c0c72dce1da25726f10",
		},
		{
			Name:   sFace,
			URL:    models.OnHuggingFace("opencv/face_recognition_sface", "3d7082438a6e4551e840c9b2bb60b71e8da4b524", sFace),
			Size:   10_667_852,
			SHA256: "fb143eea07838aa532d1c95df5f69899974ea0140e1fba05e94204be13ed74ee",
		},
	},
	Prepare: prepare,
	Open:    open,
}

func prepare(published map[string]string, folder string) error {
	if err := mend(published[yuNet], filepath.Join(folder, detectorFile)); err != nil {
		return err
	}
	return mend(published[sFace], filepath.Join(folder, describerFile))
}

func open(folder string) (models.Network, error) {
	detector, err := onnx.Open(filepath.Join(folder, detectorFile), []string{"input"}, detectorOutputs())
	if err != nil {
		return nil, err
	}
	describer, err := onnx.Open(filepath.Join(folder, describerFile), []string{"data"}, []string{"fc1"})
	if err != nil {
		detector.Close()
		return nil, err
	}
	return &finder{detector: detector, describer: describer}, nil
}
