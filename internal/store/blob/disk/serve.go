package disk

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"

	"albumen/internal/kit/fault"
	"albumen/internal/kit/patient"
	"albumen/internal/store/blob"
)

var (
	errOtherBytes = fault.New(fault.BadRequest, "checksum_mismatch",
		"The bytes sent don't have the declared SHA-256. The file may have changed: hash it and reserve it again.")
	errStored = fault.New(http.StatusPreconditionFailed, "already_stored", "This file is stored already. Complete the upload.")
)

// ServeHTTP answers the store's signed URLs.
func (s *Store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	serve := s.get
	if r.Method == http.MethodPut {
		serve = s.put
	}
	err := serve(w, r)
	if err == nil {
		return
	}
	if !fault.Is(err, fault.Forbidden) {
		err = cmp.Or(s.confirm(r.Context()), err)
	}
	switch {
	case errors.Is(err, blob.ErrNotFound):
		err = fault.Missing("file or upload")
	case fault.From(err) == nil && r.Context().Err() == nil:
		slog.ErrorContext(r.Context(), "the disk store failed", "path", r.URL.Path, "error", err)
	}
	fault.ProblemOf(err).Write(w)
}

func (s *Store) confirm(ctx context.Context) error {
	if s.Confirm == nil {
		return nil
	}
	return s.Confirm(ctx)
}

func (s *Store) get(w http.ResponseWriter, r *http.Request) error {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return errBadSignature
	}
	key, query, left, err := s.verify(r, http.MethodGet)
	if err != nil {
		return err
	}
	download := blob.Download{ContentType: query.Get(paramType), FileName: query.Get(paramName)}
	caching := fmt.Sprintf("private, max-age=%d, immutable", int(left.Seconds()))
	content, err := s.open(r.Context(), key)
	// What is left of a damaged original is better than nothing, under a name that says so.
	// A browser that resumes the download which found the damage must not finish it under the good name.
	resumes := download.FileName != "" && r.Header.Get("Range") != ""
	if errors.Is(err, blob.ErrDamaged) && !resumes {
		if download.FileName != "" {
			download.FileName = "damaged-" + download.FileName
		}
		caching = "no-store"
		content, err = s.Open(r.Context(), key)
	}
	if err != nil {
		return err
	}
	defer content.Close()
	info, err := os.Stat(s.Path(key))
	if err != nil {
		return notFound(err)
	}
	blob.SetHeaders(w.Header(), download)
	w.Header().Set("Cache-Control", caching)
	http.ServeContent(w, r, "", info.ModTime(), content)
	return nil
}

// open checks an original as it is read. A damaged one then never arrives whole.
func (s *Store) open(ctx context.Context, key string) (blob.Object, error) {
	userID, mediaID, _ := blob.ParseKey(key)
	if keys := (blob.Keys{UserID: userID, MediaID: mediaID}); s.OpenOriginal != nil && key == keys.Original() {
		return s.OpenOriginal(ctx, keys)
	}
	return s.Open(ctx, key)
}

func (s *Store) put(w http.ResponseWriter, r *http.Request) error {
	key, query, _, err := s.verify(r, http.MethodPut)
	if err != nil {
		return err
	}
	size := number(query, paramSize)
	if r.ContentLength != size {
		return fault.New(fault.Forbidden, "wrong_length", "This URL takes exactly %d bytes, with a Content-Length that says so.", size)
	}
	body := patient.Body(w, r)
	if err := s.checkWritable(r, key); err != nil {
		// Many clients read no answer until they have sent everything.
		_, _ = io.Copy(io.Discard, body)
		return err
	}
	if partsID := query.Get(paramParts); partsID != "" {
		part := blob.Upload{}.Span(int(number(query, paramPart)))
		err = s.receive(key, body, size, uploadHeadroom, func(file *os.File) error { return s.placePart(r.Context(), partsID, part, file) })
	} else {
		hash := sha256.New()
		err = s.receive(key, io.TeeReader(body, hash), size, uploadHeadroom, func(file *os.File) error {
			if hex.EncodeToString(hash.Sum(nil)) != query.Get(paramSHA256) {
				return errOtherBytes
			}
			return s.publish(file, s.Path(key), moveUnlessTaken)
		})
	}
	if fault.Is(err, fault.NoSpace) {
		_, _ = io.Copy(io.Discard, body)
	}
	return err
}

func (s *Store) checkWritable(r *http.Request, key string) error {
	if err := s.confirm(r.Context()); err != nil {
		return err
	}
	if _, err := s.Size(r.Context(), key); err == nil {
		return errStored
	}
	if s.Wanted == nil {
		return nil
	}
	wanted, err := s.Wanted(r.Context(), key)
	if err == nil && !wanted {
		return blob.ErrNotFound
	}
	return err
}
