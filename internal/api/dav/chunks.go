package dav

import (
	"net/http"
	"net/url"

	"albumen/internal/intake/device"
	"albumen/internal/kit/patient"
)

// joinedName stands for all of a transfer's chunks together. Moving it to a path ends the transfer.
const joinedName = ".file"

// serveChunks is Nextcloud's chunked upload, version 2: a folder for each transfer, with the chunks as its files.
func (r Request) serveChunks(at location) error {
	if len(at.path) == 0 || len(at.path) > 2 {
		return device.ErrNoEntry
	}
	isTransfer := len(at.path) == 1
	if isTransfer && r.Method == "MKCOL" {
		return r.answer(http.StatusCreated, r.beginTransfer(at.path[0]))
	}
	transfer, err := r.Folder.Transfer(r.Context(), at.path[0])
	if err != nil {
		return err
	}
	switch {
	case isTransfer && r.Method == "PROPFIND":
		return r.listChunks(at, transfer)
	case isTransfer && r.Method == http.MethodDelete:
		return r.answer(http.StatusNoContent, transfer.Abandon(r.Context()))
	case isTransfer && r.Method == http.MethodHead:
		return nil
	case !isTransfer && r.Method == http.MethodPut:
		return r.answer(http.StatusCreated, r.putChunk(transfer, at.path[1]))
	case !isTransfer && r.Method == "MOVE" && at.path[1] == joinedName:
		return r.finishTransfer(transfer)
	default:
		return errMethod
	}
}

func (r Request) beginTransfer(name string) error {
	if err := r.Folder.Room(r.Context(), r.declaredSize()); err != nil {
		return err
	}
	return r.Folder.BeginTransfer(r.Context(), name)
}

func (r Request) putChunk(transfer device.Transfer, name string) error {
	if err := transfer.Expect(r.Context(), r.declaredSize()); err != nil {
		return err
	}
	return transfer.PutChunk(r.Context(), name, patient.Body(r.Writer, r.Request), r.ContentLength)
}

func (r Request) listChunks(at location, transfer device.Transfer) error {
	chunks, err := transfer.Chunks(r.Context())
	if err != nil {
		return err
	}
	self := device.Entry{Name: at.path[0], Kind: device.Subfolder}
	return r.propfind(func(list *listing) error {
		if err := list.add(at.href(self), self); err != nil || r.Header.Get("Depth") == "0" {
			return err
		}
		for _, chunk := range chunks {
			file := device.Entry{Name: chunk.Name, Kind: device.SmallFile}
			file.Size = chunk.Size
			if err := list.add(at.href(self)+url.PathEscape(chunk.Name), file); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r Request) finishTransfer(transfer device.Transfer) error {
	to, err := r.destination()
	if err != nil {
		return err
	}
	sent := r.sent()
	sent.MakeParents = true // the iOS app leaves folders to the server, but asks for them only in a PUT
	placed, err := transfer.Finish(r.Context(), to, sent)
	if err != nil {
		return err
	}
	r.acknowledge(placed, sent.ModifiedAt != nil)
	return nil
}
