package doctor

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"

	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/catalogue"
	"albumen/internal/media/recognition/text"
	"albumen/internal/media/sandbox"
)

func (e *exam) recognition() {
	pool := sandbox.NewPool(sandbox.Options{})
	defer pool.Close()
	recogniser := pool.Recogniser(e.ModelsDir)
	installed := recogniser.Installed()
	if len(installed) == 0 {
		fmt.Fprintln(e.out, "Recognition is off, since there are no models in", e.ModelsDir)
		return
	}
	for _, model := range catalogue.All {
		claim := fmt.Sprintf("%s recognises %s", model.Title, model.Task)
		if installed[model.Task] == "" {
			e.check(claim, "Run `storage-api models install`.", func(context.Context) error { return caveat("it isn't installed") })
			continue
		}
		fix := fmt.Sprintf("Give the server 1 GB of memory. If it has that, remove %s and run `storage-api models install`.",
			recogniser.Folder().Of(model))
		e.check(claim, fix, func(ctx context.Context) error { return tryModel(ctx, recogniser, model) })
	}
	if installed[recognition.Text] == "" {
		return
	}
	e.check("Korean text can be read", "Install Tesseract and its Korean data: on Debian, tesseract-ocr and tesseract-ocr-kor.",
		func(context.Context) error {
			if text.KoreanData() == "" {
				return caveat("this machine lacks Tesseract, or its Korean data")
			}
			return nil
		})
}

func tryModel(ctx context.Context, recogniser *sandbox.Recogniser, model *models.Model) error {
	var preview bytes.Buffer
	if err := jpeg.Encode(&preview, image.NewGray(image.Rect(0, 0, 320, 240)), nil); err != nil {
		return fmt.Errorf("draw a picture: %w", err)
	}
	_, err := recogniser.Look(ctx, preview.Bytes(), model.Task)
	if err == nil && model.Task == recognition.Content {
		_, err = recogniser.Describe(ctx, "night")
	}
	return err
}
