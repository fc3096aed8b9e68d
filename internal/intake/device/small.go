package device

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// Apps send small files that are no media: sidecars, an iPhone's edits, markers and probes. They are kept in the database,
// which puts them in every backup and move, and have an allowance of their own, since the quota is the sum of the originals.
const (
	MaxSmallFile   = 4 << 20
	smallAllowance = 512 << 20 // for each account
	pieceSize      = 128 << 10 // so that no batch of rows is too large for MySQL
)

var (
	errNoMedium = fault.New(http.StatusUnsupportedMediaType, "unsupported_type",
		"This is no photo or video. Other files are kept only up to %d MiB.", MaxSmallFile>>20)
	errSmallAllowance = fault.New(fault.NoSpace, "too_many_small_files",
		"An account can keep %d MiB of files that are no photo or video.", smallAllowance>>20)
)

func checkSmallAllowance(conn db.Conn, userID string, more int64) error {
	kept, err := db.Value[int64](conn, "SELECT COALESCE(SUM(small_bytes), 0) FROM devices WHERE user_id = ?", userID)
	if err != nil {
		return fmt.Errorf("add up the small files: %w", err)
	}
	if kept+more > smallAllowance {
		return errSmallAllowance
	}
	return nil
}

func (e *editor) writeSmall(entryID int64, content []byte) error {
	var rows [][]any
	for piece := range slices.Chunk(content, pieceSize) {
		rows = append(rows, []any{e.DeviceID, entryID, len(rows), piece})
	}
	if err := e.tx.Insert("device_pieces (device_id, entry_id, number, content)", rows, ""); err != nil {
		return fmt.Errorf("keep a small file: %w", err)
	}
	return nil
}

func (e *editor) copySmall(fromID, toID int64) error {
	if err := checkSmallAllowance(e.tx.Conn, e.caller.UserID, e.smallBytes); err != nil {
		return err
	}
	content, err := readSmall(e.tx.Conn, e.DeviceID, fromID)
	if err != nil {
		return err
	}
	return e.writeSmall(toID, content)
}

func readSmall(conn db.Conn, deviceID string, entryID int64) ([]byte, error) {
	pieces, err := db.Column[[]byte](conn,
		"SELECT content FROM device_pieces WHERE device_id = ? AND entry_id = ? ORDER BY number", deviceID, entryID)
	if err != nil {
		return nil, fmt.Errorf("read a small file: %w", err)
	}
	return slices.Concat(pieces...), nil
}

// KeptFile is a small file, as its owner exports it.
type KeptFile struct {
	ID         string    `json:"id"`
	Device     string    `json:"device" doc:"Its name; it may have been removed"`
	DeviceID   string    `json:"deviceId"`
	Path       string    `json:"path" doc:"In the device's folder, with slashes"`
	Size       int64     `json:"size"`
	SHA256     string    `json:"sha256"`
	ModifiedAt time.Time `json:"modifiedAt"`

	entryID, parentID int64
}

// keptFileID splits the ID of a KeptFile. One that is malformed names no file.
func keptFileID(fileID string) (deviceID string, entryID int64) {
	deviceID, number, _ := strings.Cut(fileID, "-")
	entryID, _ = strconv.ParseInt(number, 10, 64)
	return deviceID, entryID
}

// KeptFiles lists the small files of all of a user's devices, but not the empty ones.
func (d *Devices) KeptFiles(ctx context.Context, userID string, paging library.Paging) (library.Page[KeptFile], error) {
	after, err := paging.After()
	if err != nil {
		return library.Page[KeptFile]{}, err
	}
	afterDevice, afterEntry := keptFileID(after)
	conn := d.db.Primary(ctx)
	files, err := db.All(conn, func(k *KeptFile) []any {
		return []any{&k.DeviceID, &k.Device, &k.entryID, &k.parentID, &k.Path, &k.Size, &k.SHA256, db.AsTime(&k.ModifiedAt)}
	}, `SELECT d.id, d.name, e.id, e.parent_id, e.name, e.size, e.sha256, e.modified_at FROM devices d
		JOIN device_pieces p ON p.device_id = d.id AND p.number = 0 JOIN device_entries e ON e.device_id = d.id AND e.id = p.entry_id
		WHERE d.user_id = ? AND (d.id > ? OR (d.id = ? AND p.entry_id > ?)) ORDER BY d.id, p.entry_id LIMIT ?`,
		userID, afterDevice, afterDevice, afterEntry, paging.Limit+1)
	if err != nil {
		return library.Page[KeptFile]{}, fmt.Errorf("list the small files: %w", err)
	}
	prefixes := pathPrefixes{conn: conn, known: map[int64]string{rootID: ""}}
	for i := range files {
		file := &files[i]
		prefix, err := prefixes.of(file.DeviceID, file.parentID)
		if err != nil {
			return library.Page[KeptFile]{}, fmt.Errorf("find a small file's folder: %w", err)
		}
		file.Path = prefix + file.Path
		file.ID = file.DeviceID + "-" + strconv.FormatInt(file.entryID, 10)
	}
	return library.PageOf(files, paging.Limit, func(k *KeptFile) string { return k.ID }), nil
}

// pathPrefixes finds the paths of subfolders, and remembers them.
type pathPrefixes struct {
	conn  db.Conn
	known map[int64]string
}

func (p pathPrefixes) of(deviceID string, subfolderID int64) (string, error) {
	if prefix, ok := p.known[subfolderID]; ok {
		return prefix, nil
	}
	var parentID int64
	var name string
	err := p.conn.Row("SELECT parent_id, name FROM device_entries WHERE device_id = ? AND id = ?", deviceID, subfolderID).
		Scan(&parentID, &name)
	if err != nil {
		return "", err
	}
	above, err := p.of(deviceID, parentID)
	p.known[subfolderID] = above + name + "/"
	return p.known[subfolderID], err
}

// ReadKeptFile returns the bytes of one of a user's small files.
func (d *Devices) ReadKeptFile(ctx context.Context, userID, fileID string) ([]byte, error) {
	deviceID, entryID := keptFileID(fileID)
	conn := d.db.Primary(ctx)
	own, err := conn.Exists("SELECT 1 FROM devices WHERE id = ? AND user_id = ?", deviceID, userID)
	if err != nil {
		return nil, fmt.Errorf("find the device: %w", err)
	}
	if !own {
		return nil, ErrNoEntry
	}
	content, err := readSmall(conn, deviceID, entryID)
	if err == nil && len(content) == 0 {
		return nil, ErrNoEntry
	}
	return content, err
}
