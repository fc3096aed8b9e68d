package device

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"encoding/hex"
	"hash"
	"hash/adler32"
	"strings"

	"albumen/internal/kit/fault"
)

var errChecksum = fault.New(fault.BadRequest, "checksum_mismatch",
	"The bytes that arrived don't have the declared checksum. Nothing was kept; send the file again.")

// algorithms are those that ownCloud's and Nextcloud's clients use. They detect accidents; the library keeps SHA-256.
var algorithms = map[string]func() hash.Hash{
	"SHA1":     sha1.New,
	"MD5":      md5.New,
	"SHA256":   sha256.New,
	"SHA3-256": func() hash.Hash { return sha3.New256() },
	"ADLER32":  func() hash.Hash { return adler32.New() },
}

// checksum compares what is written to it with what an app declared.
type checksum struct {
	hash            hash.Hash // nil if nothing that we know was declared
	algorithm, want string
	declared        string // set once it is verified
}

// newChecksum reads a declaration such as "SHA1:0beec7…". Of several, the first that we know counts.
func newChecksum(declaration string) *checksum {
	for field := range strings.FieldsSeq(declaration) {
		algorithm, sum, _ := strings.Cut(field, ":")
		algorithm = strings.ToUpper(algorithm)
		if newHash, known := algorithms[algorithm]; known && sum != "" {
			return &checksum{hash: newHash(), algorithm: algorithm, want: strings.ToLower(sum)}
		}
	}
	return &checksum{}
}

func (c *checksum) Write(data []byte) (int, error) {
	if c.hash == nil {
		return len(data), nil
	}
	return c.hash.Write(data)
}

func (c *checksum) verify() error {
	if c.hash == nil {
		return nil
	}
	got := hex.EncodeToString(c.hash.Sum(nil))
	// Adler-32 is written as a number, with no leading zeros.
	if strings.TrimLeft(got, "0") != strings.TrimLeft(c.want, "0") {
		return errChecksum
	}
	c.declared = c.algorithm + ":" + got[len(got)-min(len(got), len(c.want)):]
	return nil
}
