package nextcloud

import (
	"math"
	"net/http"

	"github.com/go-chi/chi/v5"

	"albumen/internal/api/dav"
	"albumen/internal/kit/fault"
)

// routeOCS serves Nextcloud's JSON API, whose two versions differ only in the number that stands for success.
func (s *Server) routeOCS(router chi.Router) {
	for prefix, success := range map[string]int{"/ocs/v1.php": 100, "/ocs/v2.php": 200} {
		send := func(w http.ResponseWriter, data any) { writeOCS(w, http.StatusOK, success, data) }
		answer := func(read func(dav.Request) (any, error)) http.HandlerFunc {
			return s.Authenticated(func(r dav.Request) error {
				data, err := read(r)
				if err == nil {
					send(r.Writer, data)
				}
				return err
			})
		}
		// The apps ask for these before they have logged in, too.
		router.Get(prefix+"/cloud/capabilities", func(w http.ResponseWriter, _ *http.Request) { send(w, capabilities) })
		router.Get(prefix+"/cloud/user", answer(user))
		router.Get(prefix+"/cloud/users/{username}", answer(user))
		router.Delete(prefix+"/core/apppassword", answer(logOut))
		// An app takes a failure of these for an outage, where it takes an empty list for nothing to show.
		for _, path := range []string{"/apps/files_sharing/api/v1/shares", "/core/navigation/apps"} {
			router.Get(prefix+path, answer(func(dav.Request) (any, error) { return []any{}, nil }))
		}
	}
	router.HandleFunc("/ocs/*", func(w http.ResponseWriter, _ *http.Request) {
		writeOCS(w, http.StatusNotFound, http.StatusNotFound, []any{})
	})
}

func writeOCS(w http.ResponseWriter, status, code int, data any) {
	meta := object{"status": "ok", "statuscode": code, "message": http.StatusText(status)}
	if status != http.StatusOK {
		meta["status"] = "failure"
	}
	writeJSON(w, status, object{"ocs": object{"meta": meta, "data": data}})
}

// capabilities names what is served, and turns off what the apps would otherwise assume.
var capabilities = object{
	"version": object{"major": major, "minor": 0, "micro": 0, "string": release, "edition": "", "extendedSupport": false},
	"capabilities": object{
		"core":          object{"pollinterval": 60, "webdav-root": "remote.php/webdav"},
		"dav":           object{"chunking": "1.0"},
		"files":         object{"bigfilechunking": true, "undelete": false, "versioning": false, "comments": false},
		"files_sharing": object{"api_enabled": false, "resharing": false}, // Android drops the whole answer if the second is missing
		"checksums":     object{"supportedTypes": []string{"SHA1", "MD5"}, "preferredUploadType": "SHA1"},
	},
}

// user describes the device. Its password tells nothing of its owner but how much room there is.
func user(r dav.Request) (any, error) {
	if asked := chi.URLParam(r.Request, "username"); asked != "" && asked != r.Folder.Username {
		return nil, fault.Missing("user")
	}
	storage, err := r.Folder.Storage(r.Context())
	if err != nil {
		return nil, err
	}
	percent := 100 * float64(storage.UsedBytes) / float64(max(storage.LimitBytes, 1))
	return object{
		"id": r.Folder.Username, "enabled": true, "email": "", "groups": []string{},
		"displayname": r.Folder.Name, "display-name": r.Folder.Name,
		"quota": object{
			"free": storage.Free(), "used": storage.UsedBytes, "total": storage.LimitBytes, "quota": storage.LimitBytes,
			"relative": math.Round(100*percent) / 100,
		},
	}, nil
}

func logOut(r dav.Request) (any, error) { return []any{}, r.Folder.LogOut(r.Context()) }
