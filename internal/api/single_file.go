package api

import (
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"albumen/internal/intake/upload"
	"albumen/internal/kit/fault"
	"albumen/internal/kit/patient"
)

var errNoFilePart = fault.New(fault.Invalid, "invalid_request", "The form must hold one file, and nothing after it.")

// singleFile is a request whose body is a file, or a form with one.
type singleFile struct {
	Name       string    `query:"name" doc:"By default the form's name for the file"`
	AlbumID    string    `query:"albumId" maxLength:"100"`
	ModifiedAt time.Time `query:"modifiedAt" doc:"Dates a file that has no better date"`

	body io.Reader
}

// Resolve keeps the body as a stream, which huma would otherwise read into memory.
func (f *singleFile) Resolve(ctx huma.Context) []error {
	r, w := humachi.Unwrap(ctx)
	f.body = patient.Body(w, r)
	return nil
}

func (s *Server) routeSingleFile() {
	route(s, operation{id: "uploadFile", route: "POST /files", summary: "Upload one file, sent as the body or in a form"},
		func(ctx context.Context, r request, in *singleFile) (*body[upload.Outcome], error) {
			file, err := in.file(r.http)
			if err != nil {
				return nil, err
			}
			return answer(s.Uploads.Take(ctx, r.caller(), in.AlbumID, file))
		})
	// The body is described only now, since huma reads any body that it knows of.
	file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	s.api.OpenAPI().Paths[Prefix+"/files"].Post.RequestBody = &huma.RequestBody{
		Required: true, Content: map[string]*huma.MediaType{"application/octet-stream": file},
	}
}

func (f *singleFile) file(r *http.Request) (upload.Stream, error) {
	file := upload.Stream{Name: f.Name, Body: f.body, Size: r.ContentLength}
	if !f.ModifiedAt.IsZero() {
		file.ModifiedAt = &f.ModifiedAt
	}
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if kind != "multipart/form-data" {
		return file, nil
	}
	form := multipart.NewReader(f.body, parameters["boundary"])
	part, err := form.NextPart()
	for err == nil && part.FileName() == "" {
		part, err = form.NextPart()
	}
	if err != nil {
		return file, errNoFilePart
	}
	file.Name = cmp.Or(f.Name, part.FileName())
	file.Body, file.Size = lastPart{Part: part, form: form}, upload.UnknownSize
	return file, nil
}

// lastPart fails if the form goes on, since a success would tell the sender that a second file was stored too.
type lastPart struct {
	*multipart.Part
	form *multipart.Reader
}

func (p lastPart) Read(into []byte) (int, error) {
	n, err := p.Part.Read(into)
	if err == nil {
		return n, nil
	}
	if !errors.Is(err, io.EOF) {
		return n, patient.ErrCutShort
	}
	if _, err := p.form.NextPart(); !errors.Is(err, io.EOF) {
		return n, errNoFilePart
	}
	return n, io.EOF
}
