package sandbox

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func granted(c *claim) bool {
	select {
	case <-c.granted:
		return true
	default:
		return false
	}
}

func TestSmallClaimsPassALargeOneButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := &budget{free: 384}
		video, large, photo := b.ask(256), b.ask(384), b.ask(128)
		require.Equal(t, []bool{true, false, true}, []bool{granted(video), granted(large), granted(photo)})

		time.Sleep(patience)
		b.giveBack(photo)
		photo = b.ask(128)
		require.False(t, granted(photo))
		b.giveBack(video)
		require.Equal(t, []bool{true, false}, []bool{granted(large), granted(photo)})

		b.giveBack(photo) // it was never granted, so it frees nothing
		b.giveBack(large)
		require.EqualValues(t, 384, b.free)
		require.False(t, b.short())
	})
}
