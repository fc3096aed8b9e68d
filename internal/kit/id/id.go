// Package id makes unguessable identifiers and secrets.
package id

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"encoding/hex"
	"time"
)

// Length is the number of characters in an ID.
const Length = 26

// One case only: IDs name files, and some file systems ignore case.
var encoding = base32.NewEncoding("0123456789abcdefghijklmnopqrstuv").WithPadding(base32.NoPadding)

// New returns the current second followed by 96 random bits. The time keeps new rows together in an index.
func New() string {
	var raw [16]byte
	binary.BigEndian.PutUint32(raw[:], uint32(time.Now().Unix()))
	rand.Read(raw[4:])
	return encoding.EncodeToString(raw[:])
}

// Secret returns a token of 128 random bits.
func Secret() string { return rand.Text() }

// Digest is the form in which a secret is stored.
func Digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
