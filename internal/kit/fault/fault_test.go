package fault

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWhileExplainsAnErrorAndLeavesAFaultAlone(t *testing.T) {
	read := func(outcome error) (err error) {
		defer While(&err, "reading album %s", "a1")
		return outcome
	}
	require.NoError(t, read(nil))
	require.EqualError(t, read(io.EOF), "reading album a1: EOF")
	require.ErrorIs(t, read(io.EOF), io.EOF)
	require.Same(t, ErrStorageFull, read(ErrStorageFull))
}
