package sandbox_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/media/recognition"
	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
	"albumen/internal/testkit/modeltest"
)

func TestAConfinedChildFindsFacesAndRunsTesseract(t *testing.T) {
	pool := sandbox.NewPool(sandbox.Options{})
	defer pool.Close()
	scene := fixture.Scene{Portraits: []fixture.Portrait{{Of: fixture.Hopper}}, Writings: []fixture.Writing{{Text: "생일 축하해 Grace", Y: 300}}}
	found, err := pool.Recogniser(modeltest.Folder(t)).Look(t.Context(), scene.JPEG(t), recognition.Faces, recognition.Text)
	require.NoError(t, err)
	assert.Len(t, found.Faces, 1)
	require.Len(t, found.Lines, 1)
	assert.Equal(t, "생일 축하해 Grace", found.Lines[0].Text)
}
