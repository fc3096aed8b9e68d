package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/testkit/apptest"
)

func TestAPlaceOpensInALibraryThatAnEarlierVersionIndexed(t *testing.T) {
	t.Parallel()
	folder, kept := unpackKept(t, firstRelease)

	owner := rejoinByToken(apptest.Join(t, embedded(filepath.Join(folder, "data"))), kept.Household)
	places := owner.Must("GET", "/places", nil)["items"].([]any)
	require.Len(t, places, 1)
	require.Equal(t, []string{"바다 50%.jpg"}, owner.Names("/search?placeId="+places[0].(JSON)["id"].(string)))
}
