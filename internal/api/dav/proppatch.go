package dav

import (
	"encoding/xml"
	"net/http"
	"time"
)

// proppatch sets the one property that can be set, a file's time. Others are refused without undoing that,
// since rclone sends a checksum along with it.
func (r Request) proppatch(at location) error {
	var update struct {
		XMLName xml.Name `xml:"DAV: propertyupdate"`
		Set     elements `xml:"DAV: set>prop"`
		Remove  elements `xml:"DAV: remove>prop"`
	}
	if err := r.readXML(&update); err != nil {
		return err
	}
	entry, err := r.Folder.Stat(r.Context(), at.path)
	if err != nil {
		return err
	}
	var set, refused []string
	var modifiedAt *time.Time
	for _, property := range update.Set.Any {
		if given := timeIn(property); given != nil {
			modifiedAt = given
			set = append(set, emptyTag(property.XMLName))
		} else {
			refused = append(refused, emptyTag(property.XMLName))
		}
	}
	for _, property := range update.Remove.Any {
		refused = append(refused, emptyTag(property.XMLName))
	}
	if modifiedAt != nil {
		if err := r.Folder.SetTime(r.Context(), at.path, *modifiedAt); err != nil {
			return err
		}
	}
	return r.multistatus(nil, func(list *listing) error {
		list.beginResponse(at.href(entry))
		list.propstat("200 OK", set)
		list.propstat("403 Forbidden", refused)
		return list.endResponse()
	})
}

// timeIn reads the properties by which ownCloud's clients, plain ones and Windows set a file's time.
func timeIn(property element) *time.Time {
	switch property.XMLName {
	case davName("lastmodified"), davName("getlastmodified"), xml.Name{Space: "urn:schemas-microsoft-com:", Local: "Win32LastModifiedTime"}:
		if date, err := http.ParseTime(property.Text); err == nil {
			return &date
		}
		return parseUnixTime(property.Text)
	default:
		return nil
	}
}
