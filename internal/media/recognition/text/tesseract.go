package text

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	tesseract        = "tesseract"
	tesseractTimeout = time.Minute
)

// tesseractData are the folders in which Debian, other distributions and Homebrew keep Tesseract's languages.
var tesseractData = []string{
	"/usr/share/tesseract-ocr/5/tessdata", "/usr/share/tesseract-ocr/4.00/tessdata", "/usr/share/tesseract/tessdata",
	"/usr/share/tessdata", "/usr/local/share/tessdata", "/opt/homebrew/share/tessdata",
}

// KoreanData returns the folder with Tesseract's Korean, or "" if that or Tesseract isn't installed.
func KoreanData() string {
	if _, err := exec.LookPath(tesseract); err != nil {
		return ""
	}
	for _, folder := range tesseractData {
		if _, err := os.Stat(filepath.Join(folder, "kor.traineddata")); err == nil {
			return folder
		}
	}
	return ""
}

// reading is what Tesseract makes of one strip.
type reading struct {
	text      string
	certainty float32
}

// runTesseract reads strips of dark Korean on white, all in one run, since starting takes longer than a line does.
func runTesseract(data string, strips []*image.Gray) ([]reading, error) {
	if len(strips) == 0 {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), tesseractTimeout)
	defer cancel()
	const rawLine = "13"
	command := exec.CommandContext(ctx, tesseract, "stdin", "stdout", "--tessdata-dir", data, "-l", "kor", "--psm", rawLine,
		"-c", "tessedit_do_invert=0", "-c", "preserve_interword_spaces=1", "-c", "tessedit_create_tsv=1", "-c", "tessedit_create_txt=1")
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	command.Stdin = bytes.NewReader(pagesAsTIFF(strips))
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("read Korean with Tesseract: %w: %.200s", err, complaints.String())
	}
	return parseReadings(string(output), len(strips)), nil
}

// parseReadings takes Tesseract's output, which has for each page the rows of a table and then plain text.
// Only the table has certainties, and only the text has Korean's spaces right.
func parseReadings(output string, pages int) []reading {
	const columns, pageColumn, certaintyColumn = 12, 1, 10
	readings, words := make([]reading, pages), make([]float32, pages)
	page := 0
	for row := range strings.Lines(output) {
		fields := strings.Split(row, "\t")
		if len(fields) != columns {
			readings[page].text = strings.Join(strings.Fields(readings[page].text+" "+row), " ")
			continue
		}
		number, _ := strconv.Atoi(fields[pageColumn]) // the heading has none
		page = min(max(number, 1), pages) - 1
		if percent, err := strconv.ParseFloat(fields[certaintyColumn], 32); err == nil && percent >= 0 {
			words[page]++
			readings[page].certainty += (float32(percent)/100 - readings[page].certainty) / words[page]
		}
	}
	return readings
}

// pagesAsTIFF returns an uncompressed TIFF, the one format in which Tesseract takes several pictures from a pipe.
func pagesAsTIFF(pages []*image.Gray) []byte {
	const width, height, bitsPerSample, photometric, stripOffset, stripBytes = 256, 257, 258, 262, 273, 279
	const long, blackIsZero = 4, 1
	order := binary.LittleEndian
	file := []byte("II*\x00")
	for _, page := range pages {
		// Each page is the offset of its directory, its pixels, and the directory.
		start := len(file) + 4
		file = order.AppendUint32(file, uint32(start+len(page.Pix)))
		file = append(file, page.Pix...)
		tags := [][2]int{
			{width, page.Rect.Dx()}, {height, page.Rect.Dy()}, {bitsPerSample, 8},
			{photometric, blackIsZero}, {stripOffset, start}, {stripBytes, len(page.Pix)},
		}
		file = order.AppendUint16(file, uint16(len(tags)))
		for _, tag := range tags {
			file = order.AppendUint16(order.AppendUint16(file, uint16(tag[0])), long)
			file = order.AppendUint32(order.AppendUint32(file, 1), uint32(tag[1]))
		}
	}
	return order.AppendUint32(file, 0)
}
