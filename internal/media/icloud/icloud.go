// Package icloud reads the CSV files in Apple's copy of a user's iCloud Photos, which privacy.apple.com hands out.
package icloud

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"albumen/internal/media/meta"
	"albumen/internal/media/sidecar"
)

// Row is what Apple says of one file. An album's list gives only the name.
type Row struct {
	Name                       string
	Favourite, Hidden, Deleted bool
	Taken                      time.Time // to the minute; zero if unknown
}

// Details returns the row as a sidecar would say it. What was hidden goes to the archive.
func (r Row) Details() sidecar.Details {
	details := sidecar.Details{Favourite: r.Favourite, Archived: r.Hidden, Trashed: r.Deleted}
	if !r.Taken.IsZero() && !(meta.Moment{Clock: r.Taken}).IsUnset() {
		details.Taken = &sidecar.Taken{Time: r.Taken, Known: sidecar.Instant}
	}
	return details
}

// Table is one CSV file.
type Table struct {
	Rows []Row
	// HasDetails is set for a file such as "Photo Details.csv". Any other only lists names.
	HasDetails bool
	// Doubts name the values that couldn't be read. The rest of their rows counts.
	Doubts []error
}

// ErrOtherTable means a CSV file that lists no photos.
var ErrOtherTable = errors.New("it has no column of photos' names, such as imgName")

// Apple has another name for the column in each kind of file.
var (
	nameColumns = []string{"imgname", "images", "imagename"}
	headerLine  = regexp.MustCompile(`(?im)^(?:[^\n\r]*?([,;\t|]))?[" ]*(?:imgName|images|imageName)[" ]*(?:([,;\t|])[^\n]*)?\r?$`)
)

const dateColumn = "originalcreationdate"

// Read reads a file of details, an album or a memory. Spreadsheets may have saved it with another separator.
func Read(file io.Reader) (Table, error) {
	text, err := io.ReadAll(sidecar.Text(file))
	if err != nil {
		return Table{}, err
	}
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")) // Excel for the Mac ends lines so
	}
	at := headerLine.FindIndex(text)
	if at == nil {
		return Table{}, ErrOtherTable
	}
	linesAbove := bytes.Count(text[:at[0]], []byte("\n"))
	records := csv.NewReader(bytes.NewReader(text[at[0]:]))
	records.FieldsPerRecord, records.LazyQuotes = -1, true
	if separator := bytes.Join(headerLine.FindSubmatch(text)[1:], nil); len(separator) > 0 {
		records.Comma = rune(separator[0])
	}
	header, err := records.Read()
	if err != nil {
		return Table{}, fmt.Errorf("reading its header: %w", err)
	}
	columns := map[string]int{}
	for i, title := range header {
		title = strings.ToLower(strings.TrimSpace(title))
		if slices.Contains(nameColumns, title) {
			title = nameColumns[0]
		}
		columns[title] = i
	}
	_, hasDetails := columns[dateColumn]
	table := Table{HasDetails: hasDetails}
	for {
		record, err := records.Read()
		if errors.Is(err, io.EOF) {
			return table, nil
		}
		if err != nil {
			return table, fmt.Errorf("reading its rows: %w", err)
		}
		if len(header) == 1 {
			record = []string{strings.Join(record, string(records.Comma))} // a name with a comma, which isn't always quoted
		}
		row, doubt := rowOf(record, columns)
		if row.Name == "" || slices.Equal(record, header) {
			continue
		}
		table.Rows = append(table.Rows, row)
		if doubt != nil {
			line, _ := records.FieldPos(0)
			table.Doubts = append(table.Doubts, fmt.Errorf("line %d: %w", linesAbove+line, doubt))
		}
	}
}

func rowOf(record []string, columns map[string]int) (row Row, doubt error) {
	value := func(column string) string {
		if i, ok := columns[column]; ok && i < len(record) {
			return strings.TrimSpace(record[i])
		}
		return ""
	}
	flag := func(column string) bool {
		word := strings.ToLower(value(column))
		isSet := slices.Contains([]string{"yes", "true", "1"}, word)
		if !isSet && !slices.Contains([]string{"no", "false", "0", ""}, word) {
			doubt = fmt.Errorf("%s is %q, and not yes or no", column, value(column))
		}
		return isSet
	}
	row = Row{Name: value(nameColumns[0]), Favourite: flag("favorite"), Hidden: flag("hidden"), Deleted: flag("deleted")}
	if written := value(dateColumn); written != "" {
		var ok bool
		row.Taken, ok = parseDate(written)
		if !ok {
			doubt = fmt.Errorf("the date %q is not like Saturday June 4,2022 12:11 PM GMT", written)
		}
	}
	return row, doubt
}

var appleDate = regexp.MustCompile(`(?i)^(?:[a-z]+,? )?([a-z]+) (\d\d?), ?(\d{4}) (\d\d?):(\d\d)(?: ?([AP])M)? (?:GMT|UTC)$`)

func parseDate(written string) (time.Time, bool) {
	if taken, err := time.Parse(time.RFC3339, written); err == nil {
		return taken.UTC(), true
	}
	// Newer files have a narrow space before AM and PM, which Fields knows.
	match := appleDate.FindStringSubmatch(strings.Join(strings.Fields(written), " "))
	if match == nil {
		return time.Time{}, false
	}
	hour, _ := strconv.Atoi(match[4]) // the pattern admits only digits
	switch half := strings.ToUpper(match[6]); {
	case half == "A" && hour == 12:
		hour = 0
	case half == "P" && hour < 12: // some files count to 24, and still say PM
		hour += 12
	}
	taken, err := time.Parse("January 2 2006 15:04", fmt.Sprintf("%s %s %s %02d:%s", match[1], match[2], match[3], hour, match[5]))
	return taken, err == nil
}
