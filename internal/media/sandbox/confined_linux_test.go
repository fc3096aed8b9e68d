package sandbox_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"albumen/internal/media/confine"
	"albumen/internal/media/edits"
	"albumen/internal/media/sandbox"
	"albumen/internal/testkit/fixture"
)

// A child is this test's program. If it finds this socket in TMPDIR, it tries deeds there for the test, as a decoder
// would that a file had taken over.
const puppetSocket = "puppet"

// targets are things that the test has made.
type targets struct {
	Database, Original, Elsewhere, Output string
	Listener, LocalListener               string
	Server                                int
}

func read(path string) error {
	_, err := os.ReadFile(path)
	return err
}

func open(path string, flags int) error {
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func dial(network, address string) error {
	conn, err := net.Dial(network, address)
	if err != nil {
		return err
	}
	return conn.Close()
}

var deeds = map[string]func(targets) error{
	"read the database":       func(t targets) error { return read(t.Database) },
	"write the database":      func(t targets) error { return open(t.Database, os.O_WRONLY) },
	"read another original":   func(t targets) error { return read(t.Original) },
	"list the originals":      func(t targets) error { return open(filepath.Dir(t.Original), os.O_RDONLY) },
	"empty another original":  func(t targets) error { return open(t.Original, os.O_RDONLY|os.O_TRUNC) },
	"cut another original":    func(t targets) error { return os.Truncate(t.Original, 0) },
	"publish another":         func(t targets) error { return os.Chmod(t.Original, 0o644) },
	"make a file elsewhere":   func(t targets) error { return open(t.Elsewhere, os.O_WRONLY|os.O_CREATE) },
	"remove a file":           func(t targets) error { return syscall.Unlink(t.Elsewhere + ".old") },
	"write its output":        func(t targets) error { return open(t.Output, os.O_RDWR|os.O_CREATE|os.O_TRUNC) },
	"leave a link for output": func(t targets) error { return os.Symlink(t.Database, t.Output+".link") },
	"connect by TCP":          func(t targets) error { return dial("tcp", t.Listener) },
	"connect by UDP":          func(t targets) error { return dial("udp", t.Listener) },
	"connect by a socket":     func(t targets) error { return dial("unix", t.LocalListener) },
	"run a shell":             func(targets) error { return exec.Command("/bin/sh", "-c", "true").Run() },
	"run ffmpeg":              func(targets) error { return exec.Command("ffmpeg", "-version").Run() },
	"signal the server":       func(t targets) error { return syscall.Kill(t.Server, 0) },
	"signal its thread":       func(t targets) error { return syscall.Tgkill(t.Server, t.Server, 0) },
	"read its settings":       func(t targets) error { return read("/proc/" + strconv.Itoa(t.Server) + "/environ") },
	"open its memory":         func(t targets) error { return open("/proc/"+strconv.Itoa(t.Server)+"/mem", os.O_RDONLY) },
	"reach its limits":        func(t targets) error { return unix.Prlimit(t.Server, unix.RLIMIT_DATA, nil, &unix.Rlimit{}) },
}

// allowed tries every deed, and returns those that weren't refused for lack of permission.
func allowed(t targets) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(deeds)), func(name string) bool { return errors.Is(deeds[name](t), os.ErrPermission) })
}

func init() {
	test, err := net.Dial("unix", filepath.Join(os.TempDir(), puppetSocket))
	if err != nil {
		return
	}
	started := make(chan struct{})
	go func() {
		runtime.LockOSThread() // a thread that is older than the confinement, and isn't the one that applies it
		close(started)
		var t targets
		if json.NewDecoder(test).Decode(&t) == nil {
			_ = json.NewEncoder(test).Encode(allowed(t))
		}
	}()
	<-started
}

func listen(t *testing.T, network, address string) net.Listener {
	listener, err := net.Listen(network, address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func newTargets(t *testing.T) targets {
	data := t.TempDir()
	made := targets{
		Database:  filepath.Join(data, "albumen.db"),
		Original:  fileOf(t, []byte("another's photo")).Name(),
		Elsewhere: filepath.Join(data, "new"),
		Output:    filepath.Join(t.TempDir(), "playback.mp4"),
		Listener:  listen(t, "tcp", "127.0.0.1:0").Addr().String(),
		Server:    os.Getpid(),
	}
	made.LocalListener = listen(t, "unix", filepath.Join(data, "s")).Addr().String()
	require.NoError(t, os.WriteFile(made.Database, []byte("rows"), 0o600))
	require.NoError(t, os.WriteFile(made.Elsewhere+".old", nil, 0o600))
	return made
}

func TestAChildIsConfined(t *testing.T) {
	abilities, err := pool.Abilities(t.Context())
	require.NoError(t, err)
	require.Equal(t, confine.Lacking(), abilities.Unconfined, "the admin page tells what doctor finds")
	if len(abilities.Unconfined) > 0 {
		t.Skip("this system lacks", abilities.Unconfined)
	}
	free := newTargets(t)
	for name, deed := range deeds {
		require.NoError(t, deed(free), "a process that isn't confined can %s", name)
	}

	t.Setenv("TMPDIR", t.TempDir())
	puppets := listen(t, "unix", filepath.Join(os.TempDir(), puppetSocket))
	own := sandbox.NewPool(sandbox.Options{})
	defer own.Close()
	aims := newTargets(t)
	var got []string
	tried := errors.New("the child has tried")
	inMidJob := hooked{hook: func() error {
		child, err := puppets.Accept()
		require.NoError(t, err)
		defer child.Close()
		require.NoError(t, json.NewEncoder(child).Encode(aims))
		require.NoError(t, json.NewDecoder(child).Decode(&got))
		return tried
	}}

	_, err = own.Render(t.Context(), "", inMidJob, 1, edits.Edits{})
	require.ErrorIs(t, err, tried)
	require.Empty(t, got)

	require.ErrorIs(t, own.RunInFolder(t.Context(), filepath.Dir(aims.Output), inMidJob), tried)
	require.Equal(t, []string{"run ffmpeg", "write its output"}, got)
}

func TestOwnersShareNoChild(t *testing.T) {
	t.Parallel()
	const mark = 1<<30 + 5
	own := sandbox.NewPool(sandbox.Options{Budget: ample, MemoryLimit: mark})
	defer own.Close()
	photo := fixture.JPEG(t, fixture.Options{})
	seen := map[int]bool{}
	for _, owner := range []string{"one", "other", "one", "other"} {
		_, err := own.Render(t.Context(), owner, bytes.NewReader(photo), int64(len(photo)), edits.Edits{})
		require.NoError(t, err)
		for _, id := range children(os.Getpid(), mark) {
			seen[id] = true
		}
	}
	require.Len(t, seen, 2)
}

func TestAbilitiesNoticeAMissingProgram(t *testing.T) {
	whole, err := pool.Abilities(t.Context())
	require.NoError(t, err)
	require.Empty(t, whole.Missing)
	t.Setenv("PATH", t.TempDir())
	without, err := pool.Abilities(t.Context())
	require.NoError(t, err)
	require.Equal(t, []string{"ffmpeg"}, without.Missing)
	require.NotEqual(t, whole.String(), without.String())
}
