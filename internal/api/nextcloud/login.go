package nextcloud

import (
	"net/http"
	"net/url"

	"albumen/internal/intake/device"
	"albumen/internal/kit/patient"
	"albumen/internal/kit/text"
)

// Login flow v2: the app opens a page in the browser, where the user lets it in, and meanwhile asks for its password again and again.
const (
	pollPath  = "/index.php/login/v2/poll"
	grantPage = "/connect"
)

func (s *Server) beginLogin(w http.ResponseWriter, r *http.Request) {
	secret, code := device.BeginLogin()
	// The apps send the phone's model as their user agent, which makes a good first name for the device.
	query := url.Values{"code": {code}, "app": {text.ClipRunes(r.UserAgent(), 100)}}
	writeJSON(w, http.StatusOK, object{
		"poll":  object{"token": secret, "endpoint": s.Origin(r) + pollPath},
		"login": s.Origin(r) + grantPage + "?" + query.Encode(),
	})
}

func (s *Server) poll(w http.ResponseWriter, r *http.Request) {
	const maxForm = 4 << 10
	r.Body = http.MaxBytesReader(w, patient.Body(w, r), maxForm)
	login, err := s.Devices.FinishLogin(r.Context(), r.FormValue("token"))
	if err != nil {
		// The Android app takes any body for its login, and asks no more. So a refusal is its status alone.
		s.Refuse(statusOnly{w}, r, err)
		return
	}
	writeJSON(w, http.StatusOK, object{"server": s.Origin(r), "loginName": login.Username, "appPassword": login.Password})
}

// statusOnly drops an answer's body.
type statusOnly struct{ http.ResponseWriter }

func (statusOnly) Write(body []byte) (int, error) { return len(body), nil }
