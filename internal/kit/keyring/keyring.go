// Package keyring holds the secrets that sign short-lived things, and seal what an admin enters for backups.
package keyring

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"hash"
	"slices"
	"sync"
)

// Ring signs with its first key and accepts them all, so that keys can be rotated.
type Ring [][]byte

// New makes a ring of secrets, the current one first.
func New(secrets ...string) Ring {
	ring := make(Ring, len(secrets))
	for i, secret := range secrets {
		ring[i] = []byte(secret)
	}
	return ring
}

// For derives keys for one purpose, so that a signature is good for nothing else.
func (r Ring) For(purpose string) Ring {
	derived := make(Ring, len(r))
	for i, key := range r {
		derived[i] = MAC(key, purpose)
	}
	return derived
}

// Sign returns a signature that is safe in a URL.
func (r Ring) Sign(message string) string { return signature(r[0], message) }

// Signer is Sign for many messages: it prepares the key only once.
func (r Ring) Signer() func(message string) string {
	mac := sync.OnceValue(func() func(string) []byte { return MACWith(r[0]) }) // a ring that never signs may be empty
	return func(message string) string { return encode(mac()(message)) }
}

// Verify reports whether any of the keys made the signature.
func (r Ring) Verify(message, given string) bool {
	return slices.ContainsFunc(r, func(key []byte) bool {
		return hmac.Equal([]byte(signature(key, message)), []byte(given))
	})
}

func signature(key []byte, message string) string { return encode(MAC(key, message)) }

func encode(sum []byte) string { return base64.RawURLEncoding.EncodeToString(sum[:18]) }

// MAC is HMAC-SHA256.
func MAC(key []byte, message string) []byte {
	keyed := hmac.New(sha256.New, key)
	keyed.Write([]byte(message))
	return keyed.Sum(nil)
}

// MACWith is MAC for many messages: it prepares the key only once.
func MACWith(key []byte) func(message string) []byte {
	prepared := sync.Pool{New: func() any { return hmac.New(sha256.New, key) }}
	return func(message string) []byte {
		keyed := prepared.Get().(hash.Hash)
		defer prepared.Put(keyed)
		keyed.Reset()
		keyed.Write([]byte(message))
		return keyed.Sum(nil)
	}
}
