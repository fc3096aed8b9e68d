package main

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestAPlaceOpensInALibraryThatAnEarlierVersionIndexed(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	packed, err := zip.OpenReader("testdata/installation-0005.zip")
	require.NoError(t, err)
	require.NoError(t, errors.Join(os.CopyFS(folder, packed), packed.Close()))
	text, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	require.NoError(t, err)
	var kept keepsake
	require.NoError(t, json.Unmarshal(text, &kept))

	owner := rejoinByToken(apptest.Join(t, embedded(filepath.Join(folder, "data"))), kept.Household)
	places := owner.Must("GET", "/places", nil)["items"].([]any)
	require.Len(t, places, 1)
	require.Equal(t, []string{"바다 50%.jpg"}, owner.Names("/search?placeId="+places[0].(JSON)["id"].(string)))
}
