package scan

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// zipNames returns the names in a ZIP as UTF-8. Windows writes them in the code page of its language, and doesn't say which.
func zipNames(entries []*zip.File) []string {
	names := make([]string, len(entries))
	var unknown []string
	for i, entry := range entries {
		names[i] = unicodeName(entry)
		if !utf8.ValidString(names[i]) {
			unknown = append(unknown, names[i])
		}
	}
	decoder := likeliestCodePage(unknown).NewDecoder()
	for i, name := range names {
		if !utf8.ValidString(name) {
			names[i], _ = decoder.String(name) // what it can't read becomes a replacement character
		}
	}
	return names
}

// unicodeName prefers the second name that some programs add, if it still belongs to the first.
func unicodeName(entry *zip.File) string {
	const unicodePath, headerSize, versionAndChecksum = 0x7075, 4, 5
	order := binary.LittleEndian
	for extra := entry.Extra; len(extra) >= headerSize; {
		end := min(headerSize+int(order.Uint16(extra[2:])), len(extra))
		field := extra[headerSize:end]
		isName := order.Uint16(extra) == unicodePath && len(field) > versionAndChecksum
		if isName && order.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(field[versionAndChecksum:])
		}
		extra = extra[end:]
	}
	return entry.Name
}

// latinWord has a plain letter, or is as short as "à". Other scripts, misread, give long runs of accented ones.
var latinWord = regexp.MustCompile(`^(?:[À-ž]{0,2}(?:[A-Za-z]+[À-žºª]{0,2})+|[àáéèóùÀ°«»])$`)

// codePages are tried in order. Each has the form of a word that is likely in it.
var codePages = []struct {
	encoding.Encoding
	word *regexp.Regexp
}{
	{charmap.CodePage437, latinWord},
	{charmap.CodePage850, latinWord},
	{charmap.Windows1252, latinWord},
	{charmap.CodePage852, regexp.MustCompile(`^[A-ZÀ-ž]?[a-zß-ž]*[a-z][a-zß-ž]*$`)},
	{charmap.CodePage866, regexp.MustCompile(`^(?:[А-ЯЁ]+|[А-ЯЁ]?[а-яё]+|№)$`)},
	{korean.EUCKR, regexp.MustCompile(`^[A-Za-z가-힣]+$`)},
	{japanese.ShiftJIS, regexp.MustCompile(`^[A-Za-z\p{Han}\x{3000}-\x{30FF}！-～]+$`)},
	{simplifiedchinese.GBK, regexp.MustCompile(`^[A-Za-z\p{Han}\x{3000}-\x{303F}！-～]+$`)},
	{traditionalchinese.Big5, regexp.MustCompile(`^[A-Za-z\p{Han}\x{3000}-\x{303F}！-～]+$`)},
}

var word = regexp.MustCompile(`[A-Za-z[:^ascii:]]+`)

// likeliestCodePage returns the one in which the fewest words look wrong. ZIP's own, 437, wins a tie.
func likeliestCodePage(names []string) encoding.Encoding {
	const enough = 1000
	sample := []byte(strings.Join(names[:min(len(names), enough)], "/"))
	var best encoding.Encoding
	fewest := len(sample) + 1
	for _, page := range codePages {
		// Korean has a syllable for nearly any two bytes, but those in use have none of these.
		if page.Encoding == korean.EUCKR && slices.ContainsFunc(sample, func(b byte) bool { return b >= 0x80 && b <= 0xA0 }) {
			continue
		}
		decoded, _ := page.NewDecoder().Bytes(sample)
		odd := 0
		for _, found := range word.FindAll(decoded, -1) {
			if utf8.RuneCount(found) < len(found) && !page.word.Match(found) {
				odd++
			}
		}
		if odd < fewest {
			best, fewest = page.Encoding, odd
		}
	}
	return best
}
