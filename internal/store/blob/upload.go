package blob

// PartSize cuts the largest file into 6,400 parts; S3 allows 10,000.
const PartSize = 16 << 20

// Upload is a file that a client sends straight to the store.
type Upload struct {
	Key     string
	Size    int64
	SHA256  string // lower-case hex, of the whole file
	PartsID string // empty for a file in one part
}

// Span is one part of an upload.
type Span struct {
	Number int // from 1
	Offset int64
	Size   int64
}

// Target says where and how to PUT a part.
type Target struct {
	URL     string
	Headers map[string]string
}

// PartCount is the number of parts in which a file of that size is sent.
func PartCount(size int64) int { return int((size + PartSize - 1) / PartSize) }

// Span returns the part with that number.
func (u Upload) Span(number int) Span {
	offset := int64(number-1) * PartSize
	return Span{Number: number, Offset: offset, Size: min(PartSize, u.Size-offset)}
}
