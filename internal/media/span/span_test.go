package span_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/span"
)

func TestAPartStaysInsideAndSaysWhetherItIsCut(t *testing.T) {
	middle := span.Of([]byte("0123456789")).Part(2, 6)
	for _, c := range []struct {
		offset, length int64
		want           string
		cut            bool
	}{{1, 2, "34", false}, {4, 2, "67", false}, {4, 3, "67", true}, {9, 1, "", true}, {9, 0, "", false}, {-5, 1, "2", false}} {
		part := middle.Part(c.offset, c.length)
		require.Equal(t, c.want, string(part.Bytes()), c)
		require.Equal(t, c.cut, part.Cut, c)
		require.Equal(t, "234567", string(middle.Before(part).Bytes())+c.want+string(middle.After(part).Bytes()), c)
	}
	require.Empty(t, span.Span{}.Part(1, 2).Bytes())
}

func TestASearchFindsWhatLiesAcrossTwoWindows(t *testing.T) {
	const wanted = "ftyp"
	for at := 4080; at <= 4100; at++ { // a file that isn't in memory is read 4,096 bytes at a time
		file := make([]byte, 4104)
		copy(file[at:], wanted)
		var found []int
		for offset, window := range span.OfReader(io.NewSectionReader(bytes.NewReader(file), 0, 4104)).Windows(int64(len(wanted)) - 1) {
			if i := bytes.Index(window, []byte(wanted)); i >= 0 {
				found = append(found, int(offset)+i)
			}
		}
		require.Equal(t, []int{at}, found)
	}
}
