package scan

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

func TestNamesInTheCodePagesOfWindows(t *testing.T) {
	for name, page := range map[string]encoding.Encoding{
		"Mädchen/Käse.jpg": charmap.CodePage437, "Été à Nîmes/Größe.jpg": charmap.CodePage437, "Año/niño 1º.jpg": charmap.CodePage437,
		"København/Ærø.jpg": charmap.CodePage850, "São João/verão.jpg": charmap.CodePage850, "Mädchen/Tür.jpg": charmap.Windows1252,
		"Фото/море 1.jpg": charmap.CodePage866, "제주 여행/사진1.jpg": korean.EUCKR, "2020년/집.jpg": korean.EUCKR,
		"写真/さくら.jpg": japanese.ShiftJIS, "旅行/表紙.jpg": japanese.ShiftJIS, "照片/长城.jpg": simplifiedchinese.GBK,
		"Łódź/zdjęcie.jpg": charmap.CodePage852, "Příliš/žluťoučký.jpg": charmap.CodePage852, "照片/台北旅行.jpg": traditionalchinese.Big5,
		"Mädchen/사진.jpg": encoding.Nop, // macOS writes UTF-8 without saying so
	} {
		stored, err := page.NewEncoder().String(name)
		require.NoError(t, err)
		entries := []*zip.File{{FileHeader: zip.FileHeader{Name: "plain.jpg"}}, {FileHeader: zip.FileHeader{Name: stored}}}
		require.Equal(t, []string{"plain.jpg", name}, zipNames(entries))
	}
}

func TestASecondNameCountsOnlyWhileItBelongsToTheFirst(t *testing.T) {
	const second = "Łódź.jpg"
	extra := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(second)), 0, 1}, crc32.ChecksumIEEE([]byte("L_dz.jpg")))
	extra = append(extra, second...)
	entries := []*zip.File{
		{FileHeader: zip.FileHeader{Name: "L_dz.jpg", Extra: extra}}, {FileHeader: zip.FileHeader{Name: "renamed.jpg", Extra: extra}},
	}
	require.Equal(t, []string{second, "renamed.jpg"}, zipNames(entries))
}
