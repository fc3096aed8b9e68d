package dav

import (
	"cmp"
	"encoding/xml"
	"maps"
	"mime"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"albumen/internal/intake/device"
	"albumen/internal/kit/filename"
)

// property returns a property's value as XML, and whether the entry has it.
type property func(r Request, e device.Entry) (string, bool)

func davName(local string) xml.Name      { return xml.Name{Space: davSpace, Local: local} }
func ownCloudName(local string) xml.Name { return xml.Name{Space: ownCloudSpace, Local: local} }

func number(n int64) string { return strconv.FormatInt(n, 10) }

func isFile(e device.Entry) bool { return e.Kind != device.Subfolder }

// properties are those that cost no query.
var properties = map[xml.Name]property{
	davName("resourcetype"): func(_ Request, e device.Entry) (string, bool) {
		if isFile(e) {
			return "", true
		}
		return "<d:collection/>", true
	},
	davName("displayname"):      func(_ Request, e device.Entry) (string, bool) { return escape(e.Name), true },
	davName("getcontentlength"): func(_ Request, e device.Entry) (string, bool) { return number(e.Size), isFile(e) },
	davName("getcontenttype"):   func(_ Request, e device.Entry) (string, bool) { return contentType(e.Name), isFile(e) },
	davName("getetag"):          func(r Request, e device.Entry) (string, bool) { return `"` + r.etag(e) + `"`, true },
	davName("getlastmodified"): func(_ Request, e device.Entry) (string, bool) {
		return e.ModifiedAt.UTC().Format(http.TimeFormat), true
	},

	ownCloudName("id"):     func(r Request, e device.Entry) (string, bool) { return r.fileID(e), true },
	ownCloudName("fileid"): func(_ Request, e device.Entry) (string, bool) { return number(e.ID), true },
	ownCloudName("size"):   func(_ Request, e device.Entry) (string, bool) { return number(e.Size), true },
	ownCloudName("permissions"): func(_ Request, e device.Entry) (string, bool) {
		// Read, delete, rename and move; then write, or make files and folders. Nothing can be shared.
		if isFile(e) {
			return "GDNVW", true
		}
		return "GDNVCK", true
	},
	ownCloudName("checksums"): func(_ Request, e device.Entry) (string, bool) {
		return "<oc:checksum>" + escape(e.Checksum) + "</oc:checksum>", e.Checksum != ""
	},
	ownCloudName("favorite"):           func(Request, device.Entry) (string, bool) { return "0", true },
	ownCloudName("owner-id"):           func(r Request, _ device.Entry) (string, bool) { return r.Folder.Username, true },
	ownCloudName("owner-display-name"): func(r Request, _ device.Entry) (string, bool) { return escape(r.Folder.Name), true },

	{Space: nextcloudSpace, Local: "has-preview"}: func(_ Request, e device.Entry) (string, bool) {
		return strconv.FormatBool(e.Kind == device.Medium), true
	},
}

// contentType goes by the name, since the photo may be gone. The apps need only its first half, to choose an icon.
func contentType(name string) string {
	known, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(name)), ";")
	switch {
	case known != "":
		return known
	case filename.IsVideo(name):
		return "video/x-" + strings.ToLower(path.Ext(name)[1:])
	case filename.IsMedium(name):
		return "image/x-" + strings.ToLower(path.Ext(name)[1:])
	default:
		return "application/octet-stream"
	}
}

// folderProperty reads a property that is the same for all subfolders, or returns nil if there is none of that name.
func (r Request) folderProperty(name xml.Name) (property, error) {
	var value int64
	switch name {
	case davName("quota-available-bytes"), davName("quota-used-bytes"):
		storage, err := r.Folder.Storage(r.Context())
		if err != nil {
			return nil, err
		}
		value = storage.UsedBytes
		if name.Local == "quota-available-bytes" {
			value = storage.Free()
		}
	case ownCloudName("data-fingerprint"):
		// When this changes, Nextcloud's desktop client sends again what the server lacks, instead of deleting its own copy.
		rewound, err := r.Folder.Rewound(r.Context())
		if err != nil {
			return nil, err
		}
		value = rewound
	default:
		return nil, nil
	}
	return func(_ Request, e device.Entry) (string, bool) { return number(value), !isFile(e) }, nil
}

// wanted is a property that a listing shows, with its tags.
type wanted struct {
	of                 property
	open, close, empty string
	named              bool // by the request, so that its absence is answered too
}

func (r Request) want(name xml.Name, named bool) (wanted, error) {
	tag := prefixes[name.Space] + name.Local
	w := wanted{of: properties[name], open: "<" + tag + ">", close: "</" + tag + ">", empty: emptyTag(name), named: named}
	if w.of != nil {
		return w, nil
	}
	var err error
	w.of, err = r.folderProperty(name)
	if w.of == nil {
		w.of = func(Request, device.Entry) (string, bool) { return "", false }
	}
	return w, err
}

// propfind reads which properties are asked for, and answers with those of the entries that fill adds.
func (r Request) propfind(fill func(*listing) error) error {
	var asked struct {
		XMLName xml.Name  `xml:"DAV: propfind"`
		Prop    *elements `xml:"DAV: prop"`
	}
	if err := r.readXML(&asked); err != nil {
		return err
	}
	var names []xml.Name
	if asked.Prop == nil {
		names = slices.SortedFunc(maps.Keys(properties), func(a, b xml.Name) int {
			return cmp.Or(cmp.Compare(a.Space, b.Space), cmp.Compare(a.Local, b.Local))
		})
	} else {
		for _, property := range asked.Prop.Any {
			names = append(names, property.XMLName)
		}
	}
	if len(names) > maxProperties {
		return errXML
	}
	shown := make([]wanted, len(names))
	for i, name := range names {
		var err error
		shown[i], err = r.want(name, asked.Prop != nil)
		if err != nil {
			return err
		}
	}
	return r.multistatus(shown, fill)
}
