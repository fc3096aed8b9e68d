package dav

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"strings"

	"albumen/internal/intake/device"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/patient"
)

const (
	xmlType = "application/xml; charset=utf-8"

	davSpace       = "DAV:"
	ownCloudSpace  = "http://owncloud.org/ns"
	nextcloudSpace = "http://nextcloud.org/ns"

	maxXMLBytes = 64 << 10
	// Each property is repeated for each file of a listing. The Nextcloud apps ask for about 60.
	maxProperties = 200
)

// prefixes are the ones that Nextcloud writes, because its iOS app looks for them literally.
var prefixes = map[string]string{davSpace: "d:", ownCloudSpace: "oc:", nextcloudSpace: "nc:"}

var errXML = fault.New(fault.BadRequest, "invalid_xml", "The body must be WebDAV's XML, of up to 64 KiB and %d properties.", maxProperties)

// element is a property in a request.
type element struct {
	XMLName xml.Name
	Text    string `xml:",chardata"`
}

type elements struct {
	Any []element `xml:",any"`
}

// readXML leaves the value as it is if the request has no body.
func (r Request) readXML(into any) error {
	err := xml.NewDecoder(io.LimitReader(patient.Body(r.Writer, r.Request), maxXMLBytes)).Decode(into)
	if err != nil && !errors.Is(err, io.EOF) {
		return errXML
	}
	return nil
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

// emptyTag writes a property's name alone.
func emptyTag(name xml.Name) string {
	if prefix, known := prefixes[name.Space]; known {
		return "<" + prefix + name.Local + "/>"
	}
	return "<" + name.Local + ` xmlns="` + escape(name.Space) + `"/>`
}

// listing writes the answers about entries as they come.
type listing struct {
	Request
	out    *bufio.Writer
	wanted []wanted
}

// multistatus sends a 207. If filling it fails, it cuts the connection: an app must never take a part of a folder for the whole.
func (r Request) multistatus(properties []wanted, fill func(*listing) error) error {
	r.Writer.Header().Set("Content-Type", xmlType)
	r.Writer.WriteHeader(http.StatusMultiStatus)
	list := &listing{Request: r, out: bufio.NewWriterSize(r.Writer, 64<<10), wanted: properties}
	list.write(xml.Header, `<d:multistatus xmlns:d="DAV:" xmlns:oc="`, ownCloudSpace, `" xmlns:nc="`, nextcloudSpace, `">`)
	err := fill(list)
	if err == nil {
		list.write("</d:multistatus>\n")
		err = list.out.Flush()
	}
	if err != nil {
		r.log.WarnContext(r.Context(), "a device's listing was cut", "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}

// write ignores failures: the writer keeps the first, and endResponse reports it.
func (l *listing) write(texts ...string) {
	for _, text := range texts {
		_, _ = l.out.WriteString(text)
	}
}

// beginResponse takes a URL's path, in which only the ampersand can be markup.
func (l *listing) beginResponse(href string) {
	l.write("<d:response><d:href>", strings.ReplaceAll(href, "&", "%26"), "</d:href>")
}

func (l *listing) endResponse() error {
	_, err := l.out.WriteString("</d:response>")
	return err
}

// propstat says one thing of several properties, unless there are none.
func (l *listing) propstat(status string, tags []string) {
	if len(tags) > 0 {
		l.write("<d:propstat><d:prop>")
		l.write(tags...)
		l.write("</d:prop><d:status>HTTP/1.1 ", status, "</d:status></d:propstat>")
	}
}

// add writes the wanted properties of an entry.
func (l *listing) add(href string, entry device.Entry) error {
	found, missing := make([]string, 0, 64), make([]string, 0, 64)
	for _, property := range l.wanted {
		if value, has := property.of(l.Request, entry); has {
			found = append(found, property.open, value, property.close)
		} else if property.named {
			missing = append(missing, property.empty)
		}
	}
	l.beginResponse(href)
	l.propstat("200 OK", found)
	l.propstat("404 Not Found", missing)
	return l.endResponse()
}
