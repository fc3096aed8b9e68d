package keyring

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"errors"
)

// ErrOtherKey means that none of the ring's keys sealed a text, or that it was changed since.
var ErrOtherKey = errors.New("it was sealed with a key that the server no longer has")

// Seal encrypts a secret with the first key, so that a copy of the database doesn't give it away. An empty one stays empty.
func (r Ring) Seal(secret string) string {
	if secret == "" {
		return ""
	}
	return base64.RawURLEncoding.EncodeToString(sealer(r[0]).Seal(nil, nil, []byte(secret), nil))
}

// Unseal undoes Seal. Stale means that the key wasn't the first, so the secret should be sealed again before that key goes.
func (r Ring) Unseal(sealed string) (secret string, stale bool, err error) {
	if sealed == "" {
		return "", false, nil
	}
	raw, err := base64.RawURLEncoding.DecodeString(sealed)
	if err != nil {
		return "", false, ErrOtherKey
	}
	for i, key := range r {
		if plain, err := sealer(key).Open(nil, nil, raw, nil); err == nil {
			return string(plain), i > 0, nil
		}
	}
	return "", false, ErrOtherKey
}

func sealer(key []byte) cipher.AEAD {
	block, _ := aes.NewCipher(MAC(key, "seal"))    // 32 bytes are a valid key
	aead, _ := cipher.NewGCMWithRandomNonce(block) // and AES a valid cipher
	return aead
}
