package span

import "bytes"

// Fields reads big-endian numbers one after another. Past the end it gives zeros, and is Short.
type Fields struct {
	Rest  []byte
	Short bool
}

// Take returns the next bytes.
func (f *Fields) Take(n int) []byte {
	if n > len(f.Rest) {
		f.Rest, f.Short = nil, true
		return nil
	}
	taken := f.Rest[:n]
	f.Rest = f.Rest[n:]
	return taken
}

// Int returns the next number, of a size in bytes. It is never negative.
func (f *Fields) Int(size int) (number int) {
	for _, digit := range f.Take(size) {
		number = (number<<8 | int(digit)) & (1<<54 - 1)
	}
	return number
}

// Text returns the next string, which ends at a NUL or at the end.
func (f *Fields) Text() string {
	text, rest, _ := bytes.Cut(f.Rest, []byte{0})
	f.Rest = rest
	return string(text)
}
