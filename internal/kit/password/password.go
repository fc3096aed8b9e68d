// Package password hashes and checks passwords with Argon2id, a bounded number at a time.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

type cost struct {
	memoryKiB, passes uint32
	threads           uint8
}

// OWASP's minimum for Argon2id. Each hash records its own cost, so this can be raised.
var current = cost{memoryKiB: 19 << 10, passes: 2, threads: 1}

// CheapenForTests lowers the cost of new hashes, for tests that sign up hundreds of users. Call it before any hashing.
func CheapenForTests() { current = cost{memoryKiB: 1 << 10, passes: 1, threads: 1} }

const (
	costFormat = "m=%d,t=%d,p=%d"
	keyLength  = 32
)

var (
	encoding = base64.RawStdEncoding
	// However many logins arrive, two hashes are in memory at a time.
	slots = make(chan struct{}, 2)
	// Hashing takes more memory than the rest of a quiet server, and the runtime would keep it for minutes. This timer returns it.
	release = time.AfterFunc(time.Hour, debug.FreeOSMemory)
)

// Hash returns the PHC string to store.
func Hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	rand.Read(salt)
	key, err := derive(ctx, password, salt, current)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, current.memoryKiB, current.passes, current.threads,
		encoding.EncodeToString(salt), encoding.EncodeToString(key)), nil
}

// Matches checks a password. An empty hash matches nothing, and takes as long to say so.
func Matches(ctx context.Context, hash, password string) (bool, error) {
	if hash == "" {
		_, err := Hash(ctx, password)
		return false, err
	}
	fields := strings.Split(hash, "$")
	if len(fields) != 6 {
		return false, fmt.Errorf("a stored password hash has %d fields", len(fields))
	}
	var stored cost
	if _, err := fmt.Sscanf(fields[3], costFormat, &stored.memoryKiB, &stored.passes, &stored.threads); err != nil {
		return false, fmt.Errorf("read a password hash's cost: %w", err)
	}
	salt, err := encoding.DecodeString(fields[4])
	if err != nil {
		return false, fmt.Errorf("read a password hash's salt: %w", err)
	}
	key, err := derive(ctx, password, salt, stored)
	return subtle.ConstantTimeCompare([]byte(encoding.EncodeToString(key)), []byte(fields[5])) == 1, err
}

func derive(ctx context.Context, password string, salt []byte, c cost) ([]byte, error) {
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer release.Reset(time.Second)
	// Keyboards differ in how they compose accents.
	return argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.passes, c.memoryKiB, c.threads, keyLength), nil
}
