package mount

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAContainersFoldersAreTracedToTheHostsDisks(t *testing.T) {
	const table = `1 0 0:50 / / rw - overlay overlay rw
2 1 4000:1 /srv/my\040photos /data rw shared:1 - ext4 /dev/sdx1 rw
3 1 4000:1 /srv/my\040photos/copies /inside rw - ext4 /dev/sdx1 rw
4 1 4000:1 /srv/my\040photos2 /beside rw - ext4 /dev/sdx1 rw
5 1 4000:1 /mnt/usb /usb rw - ext4 /dev/sdx1 rw
6 5 4001:1 / /usb rw - exfat /dev/sdy1 rw
7 1 0:61 / /tank/a rw - zfs tank/a rw
8 1 0:62 / /tank/b rw - zfs tank/b rw
`
	at := func(folder string) Origin {
		origin, known := originIn(table, folder)
		require.True(t, known)
		return origin
	}
	data := at("/data")
	require.True(t, at("/inside/albumen").Within(data))
	require.False(t, at("/beside").Within(data))
	require.True(t, at("/beside").SharesDisk(data))
	require.False(t, at("/usb/albumen").SharesDisk(data))
	require.True(t, at("/tank/a").SharesDisk(at("/tank/b")))
	require.True(t, at("/database").Passing(), "nothing is mounted there")
	require.False(t, at("/usb").Passing())
}
