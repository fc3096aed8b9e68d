package dav

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"albumen/internal/intake/device"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/patient"
	"albumen/internal/store/blob"
)

var (
	errDestination = fault.New(fault.BadRequest, "invalid_destination", "Destination must be a URL in this device's folder.")
	errPartialPut  = fault.New(fault.BadRequest, "partial_put", "A PUT must carry a whole file.")
	errFolderBody  = fault.New(http.StatusUnsupportedMediaType, "unexpected_body", "MKCOL takes no body.")
	errDepth       = fault.New(fault.Forbidden, "infinite_depth", "List one folder at a time, with a Depth of 0 or 1.")
)

func (r Request) serveFiles(at location) error {
	switch r.Method {
	case "PROPFIND":
		return r.list(at)
	case "PROPPATCH":
		return r.proppatch(at)
	case http.MethodGet, http.MethodHead:
		return r.get(at.path)
	case http.MethodPut:
		return r.put(at.path)
	case "MKCOL":
		return r.makeSubfolder(at.path)
	case "MOVE", "COPY":
		return r.moveOrCopy(at.path)
	case http.MethodDelete:
		return r.answer(http.StatusNoContent, r.Folder.Delete(r.Context(), at.path))
	default:
		return errMethod
	}
}

// answer sends a status with no body, unless there is an error to pass on.
func (r Request) answer(status int, err error) error {
	if err == nil {
		r.Writer.WriteHeader(status)
	}
	return err
}

func (r Request) list(at location) error {
	depth := r.Header.Get("Depth")
	if strings.EqualFold(depth, "infinity") {
		return errDepth
	}
	entry, err := r.Folder.Stat(r.Context(), at.path)
	if err != nil {
		return err
	}
	href := at.href(entry)
	return r.propfind(func(list *listing) error {
		if err := list.add(href, entry); err != nil || depth == "0" || entry.Kind != device.Subfolder {
			return err
		}
		return r.Folder.List(r.Context(), entry, func(child device.Entry) error {
			return list.add(href+url.PathEscape(child.Name)+slashFor(child), child)
		})
	})
}

// href repeats the names as they were asked for, since clients look for their own request among the answers.
func (l location) href(entry device.Entry) string {
	href := strings.TrimSuffix(l.root, "/")
	for _, name := range l.path {
		href += "/" + url.PathEscape(name)
	}
	return href + slashFor(entry)
}

func slashFor(entry device.Entry) string {
	if entry.Kind == device.Subfolder {
		return "/"
	}
	return ""
}

func (r Request) get(path device.Path) error {
	entry, err := r.Folder.Stat(r.Context(), path)
	if err != nil {
		return err
	}
	if entry.Kind == device.Subfolder {
		r.identify(entry)
		return nil
	}
	// A HEAD must find the file even if its photo was deleted, or the app would send it again.
	content := emptyOfSize(entry.Size)
	if r.Method == http.MethodGet {
		opened, err := r.Folder.Read(r.Context(), entry)
		if err != nil {
			return err
		}
		defer opened.Close()
		content = opened
	}
	r.identify(entry)
	blob.SetHeaders(r.Writer.Header(), blob.Download{FileName: entry.Name})
	http.ServeContent(r.Writer, r.Request, "", entry.ModifiedAt, content)
	return nil
}

func (r Request) put(path device.Path) error {
	// Each of these announces a part of a file, which must not be taken for all of it.
	if r.Header.Get("Content-Range") != "" || r.Header.Get("OC-Chunked") != "" {
		return errPartialPut
	}
	sent := r.sent()
	sent.Body = patient.Body(r.Writer, r.Request)
	if r.ContentLength >= 0 && sent.Size >= 0 && r.ContentLength != sent.Size {
		return patient.ErrCutShort
	}
	sent.Size = max(sent.Size, r.ContentLength)
	placed, err := r.Folder.Put(r.Context(), path, sent)
	if err != nil {
		return err
	}
	r.acknowledge(placed, sent.ModifiedAt != nil)
	return nil
}

func (r Request) makeSubfolder(path device.Path) error {
	if r.ContentLength > 0 {
		return errFolderBody
	}
	made, err := r.Folder.MakeSubfolder(r.Context(), path)
	if err != nil {
		return err
	}
	r.acknowledge(device.Placed{Entry: made}, false)
	return nil
}

func (r Request) moveOrCopy(from device.Path) error {
	to, err := r.destination()
	if err != nil {
		return err
	}
	route := device.Route{From: from, To: to, Overwrite: r.mayOverwrite()}
	var placed device.Placed
	if r.Method == "MOVE" {
		placed, err = r.Folder.Move(r.Context(), route)
	} else {
		placed, err = r.Folder.Copy(r.Context(), route, r.Header.Get("Depth") != "0")
	}
	if err != nil {
		return err
	}
	modifiedAt := parseUnixTime(r.Header.Get(mtimeHeader))
	if modifiedAt != nil {
		if err := r.Folder.SetTime(r.Context(), to, *modifiedAt); err != nil {
			return err
		}
	}
	r.acknowledge(placed, modifiedAt != nil)
	return nil
}

// destination ignores the URL's host, which a proxy may have changed.
func (r Request) destination() (device.Path, error) {
	parsed, err := url.Parse(r.Header.Get("Destination"))
	if err != nil {
		return nil, errDestination
	}
	at, err := r.locate(parsed.Path)
	if errors.Is(err, device.ErrNoEntry) || at.root == nextcloudRoot || strings.HasPrefix(at.root, nextcloudChunks) {
		return nil, errDestination
	}
	return at.path, err
}
