package xmp

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	declaredEncoding = regexp.MustCompile(`^(<\?xml[^>]*\sencoding\s*=\s*["'])([\w.:-]+)`)
	laterVersion     = regexp.MustCompile(`^(<\?xml\s+version\s*=\s*["'])1\.1`)
	// ampersand also matches the stretches in which one means nothing, so that they are passed over whole.
	ampersand = regexp.MustCompile(`(?s)<!\[CDATA\[.*?\]\]>|<!--.*?-->|&(?:#?\w+;)?`)
)

// Text returns XMP in any encoding as UTF-8, without the slips of programs that write XML as plain text. Sound UTF-8 stays as it is.
func Text(packet []byte) ([]byte, error) {
	text, _, err := transform.Bytes(fromUTF16(packet), packet)
	if err != nil {
		return nil, fmt.Errorf("reading its UTF-16: %w", err)
	}
	if declared := declaredEncoding.FindSubmatch(text); declared != nil && !bytes.EqualFold(declared[2], []byte("utf-8")) {
		encoding, name := charset.Lookup(string(declared[2]))
		if encoding == nil {
			return nil, fmt.Errorf("its encoding %q is unknown", declared[2])
		}
		text = declaredEncoding.ReplaceAll(text, []byte("${1}UTF-8"))
		if !strings.HasPrefix(name, "utf-16") { // which is converted by now, or was never true
			text, _ = encoding.NewDecoder().Bytes(text) // what it can't read becomes a replacement character
		}
	}
	text = withSoundCharacters(laterVersion.ReplaceAll(text, []byte("${1}1.0")))
	if bytes.IndexByte(text, '&') < 0 {
		return text, nil
	}
	return ampersand.ReplaceAllFunc(text, soundReference), nil
}

// fromUTF16 tells a packet's encoding by its first bracket, or by its byte order mark.
func fromUTF16(packet []byte) transform.Transformer {
	switch {
	case bytes.HasPrefix(packet, []byte("<\x00")):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case bytes.HasPrefix(packet, []byte("\x00<")):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return unicode.BOMOverride(transform.Nop)
}

// withSoundCharacters drops control characters, and takes what isn't UTF-8 for Windows-1252: programs copy both from EXIF and IPTC.
func withSoundCharacters(text []byte) []byte {
	sound := make([]byte, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		if r >= ' ' || r == '\t' || r == '\n' || r == '\r' {
			sound = utf8.AppendRune(sound, r)
		}
		text = text[size:]
	}
	return sound
}

// soundReference escapes an ampersand that begins no reference, and drops a reference to a character that XML forbids.
func soundReference(match []byte) []byte {
	if len(match) == 1 {
		return []byte("&amp;")
	}
	if !bytes.HasPrefix(match, []byte("&#")) {
		return match
	}
	if _, err := xml.NewDecoder(bytes.NewReader(match)).RawToken(); err != nil {
		return nil
	}
	return match
}
