// Package catalogue lists the models that this release uses.
package catalogue

import (
	"albumen/internal/media/models"
	"albumen/internal/media/recognition"
	"albumen/internal/media/recognition/content"
	"albumen/internal/media/recognition/faces"
	"albumen/internal/media/recognition/text"
)

// All has one model for each task. They look at a picture in this order, and the one that needs the most pixels
// comes first, so that the others can use what was decoded for it.
var All = []*models.Model{text.Model, faces.Model, content.Model}

// For returns a task's model, or nil if there is no such task.
func For(task recognition.Task) *models.Model {
	for _, model := range All {
		if model.Task == task {
			return model
		}
	}
	return nil
}
