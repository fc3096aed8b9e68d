package meta

// LargeFile is the size from which a file waits in a lane of its own, where it can't hold up ordinary photos.
const LargeFile = 32 << 20

// Report is what was learned from an original.
type Report struct {
	SHA256      string   `json:"sha256"`            // of the stored bytes
	Essence     string   `json:"essence,omitempty"` // a digest of them without their tags
	Metadata    Metadata `json:"metadata"`
	Placeholder []byte   `json:"placeholder,omitempty"` // a ThumbHash, at most 40 bytes
	Fingerprint []byte   `json:"fingerprint,omitempty"` // of a photo, by which its copies are found
	Failure     *Failure `json:"failure,omitempty"`     // if the file can't be decoded
}
