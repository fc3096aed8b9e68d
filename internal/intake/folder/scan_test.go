package folder

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"albumen/internal/kit/readonly"
	"albumen/internal/library"
	"albumen/internal/media/scan"
	"albumen/internal/testkit/fixture"
)

// listedIn lists a folder as a scan does, and stops before anything is read.
func listedIn(t *testing.T, root string) (*scanning, []candidate) {
	tree, err := readonly.Roots{root}.Open(root)
	require.NoError(t, err)
	t.Cleanup(tree.Close)
	var files []candidate
	s := &scanning{tree: tree, folder: library.Folder{Path: root}, report: &library.ScanReport{}}
	s.walk = &scan.Walk{
		Tree: tree, Path: root, Avoid: func(string, []string) bool { return false },
		Visit: func(part *scan.Part) error {
			for _, item := range part.Items {
				files = append(files, candidate{Item: item})
			}
			return nil
		},
	}
	require.NoError(t, s.walk.Run(t.Context()))
	return s, files
}

func TestTheNewestComeFirstWhateverTheFilesTimes(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	for name, year := range map[string]string{"a.jpg": "2011", "b.jpg": "2023", "c.jpg": "2005", "undated.jpg": ""} {
		options := fixture.Options{}
		if year != "" {
			options.Taken = year + "-06-01T12:34:56"
		}
		require.NoError(t, os.WriteFile(filepath.Join(root, name), fixture.JPEG(t, options), 0o644))
	}
	require.NoError(t, os.Chtimes(filepath.Join(root, "undated.jpg"), time.Time{}, time.Date(2015, 1, 1, 0, 0, 0, 0, time.UTC)))
	s, files := listedIn(t, root)
	s.putInOrder(t.Context(), files)
	var names []string
	for _, file := range files {
		names = append(names, file.Name())
	}
	require.Equal(t, []string{"b.jpg", "undated.jpg", "a.jpg", "c.jpg"}, names)
}

func TestAFileThatIsStillBeingWrittenWaits(t *testing.T) {
	t.Parallel()
	root, whole := t.TempDir(), fixture.JPEG(t, fixture.Options{})
	before := map[string][]byte{"done.jpg": whole, "growing.jpg": whole[:300], "tagged.jpg": whole, "tagged.xmp": []byte("<")}
	for name, content := range before {
		require.NoError(t, os.WriteFile(filepath.Join(root, name), content, 0o644))
	}
	s, files := listedIn(t, root)
	require.NoError(t, os.WriteFile(filepath.Join(root, "growing.jpg"), whole[:400], 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(root, "tagged.xmp"), []byte("<x:"), 0o644))

	read := s.readAll(t.Context(), files, nil)
	require.Len(t, read, 1)
	require.Equal(t, "done.jpg", read[0].Name)
	require.Equal(t, 2, s.report.Waiting)
}

func TestADiskThatGoesDuringAScanMakesItOffline(t *testing.T) {
	t.Parallel()
	root := filepath.Join(t.TempDir(), "disk")
	require.NoError(t, os.Mkdir(root, 0o755))
	s, _ := listedIn(t, root)
	require.NoError(t, s.confirm(&survey{}))
	require.NoError(t, os.Rename(root, root+" away"))
	require.NoError(t, os.Mkdir(root, 0o755))
	require.Equal(t, offline{code: notMounted}, s.confirm(&survey{}))
}
