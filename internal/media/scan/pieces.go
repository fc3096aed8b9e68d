package scan

import (
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"albumen/internal/kit/filename"
)

// pieceNames is about how many names a Walk looks at together.
const pieceNames = 2000

// inPieces divides the names of folders that describe one another, so that each file is in one piece with its sidecars.
// Every piece has a listing for each of the folders.
func inPieces(together []listing) [][]listing {
	var count int
	var hasJSON, hasTable bool
	for _, l := range together {
		count += len(l.names)
		hasJSON = hasJSON || slices.ContainsFunc(l.names, func(name string) bool { return endingOf(name) == ".json" })
		hasTable = hasTable || slices.ContainsFunc(l.names, mayBeApplesTable)
	}
	if count <= pieceNames || hasTable {
		return [][]listing{together}
	}
	pieces := make([][]listing, count/pieceNames+1)
	for i := range pieces {
		for _, l := range together {
			pieces[i] = append(pieces[i], listing{dir: l.dir, device: l.device})
		}
	}
	for at, l := range together {
		for _, name := range l.names {
			piece := pieces[crc32.ChecksumIEEE([]byte(kinOf(name, hasJSON)))%uint32(len(pieces))]
			piece[at].names = append(piece[at].names, name)
		}
	}
	return pieces
}

// mayBeApplesTable recognises the one sidecar that describes a whole folder.
func mayBeApplesTable(name string) bool {
	return endingOf(name) == ".csv" && strings.HasPrefix(strings.ToLower(name), "photo details")
}

// googlesAddition begins what a Takeout adds to a name: a number in brackets, or a word such as "-edited".
var googlesAddition = regexp.MustCompile(`\(|-(\D|$)`)

// kinOf is a beginning of a name that a file shares with each of its sidecars.
func kinOf(name string, amongJSON bool) string {
	const neverCut = 40 // Google cuts names after more bytes than these
	kin, _, _ := strings.Cut(name, ".")
	if !amongJSON {
		return filename.Key(kin)
	}
	if addition := googlesAddition.FindStringIndex(kin); addition != nil {
		kin = kin[:addition[0]]
	}
	kin = filename.Key(kin)
	return kin[:min(len(kin), neverCut)]
}
