package api

import (
	"context"
	"net/http"
	"net/url"

	"albumen/internal/api/dav"
	"albumen/internal/intake/device"
	"albumen/internal/kit/qrcode"
	"albumen/internal/library"
)

// DeviceLogin is what a backup app is set up with.
type DeviceLogin struct {
	device.Login
	URL    string `json:"url" doc:"The device's WebDAV folder"`
	Server string `json:"server" doc:"The address to give a Nextcloud app"`

	NextcloudLink string `json:"nextcloudLink" doc:"Logs a Nextcloud app in"`
	NextcloudQR   []byte `json:"nextcloudQr" doc:"That link as a PNG, with no margin"`
	PageQR        []byte `json:"pageQr" doc:"Opens a page on the phone, from which the login can be copied into any app"`
}

// DeviceGrant lets in the app that has opened the browser.
type DeviceGrant struct {
	device.Settings
	Code string `json:"code" pattern:"^[0-9a-f]{64}$" doc:"From the address that the app opened"`
}

// KeptContent is the bytes of a small file.
type KeptContent struct {
	Content []byte `json:"content"`
}

func (s *Server) routeDevices() {
	route(s, operation{id: "listDevices", route: "GET /me/devices", summary: "List the phones that back up"},
		func(ctx context.Context, r request, _ *none) (*body[Items[device.Device]], error) {
			return listed(s.Devices.List(ctx, r.UserID))
		})
	route(s, operation{id: "createDevice", route: "POST /me/devices", summary: "Set up a phone", status: http.StatusCreated},
		func(ctx context.Context, r request, in *body[device.Settings]) (*body[DeviceLogin], error) {
			login, err := s.Devices.Create(ctx, r.Principal, in.Body)
			if err != nil {
				return nil, err
			}
			return answer(s.deviceLogin(r, login))
		})
	route(s, operation{id: "grantDevice", route: "POST /me/devices/grant", summary: "Let in a Nextcloud app that waits for its login"},
		func(ctx context.Context, r request, in *body[DeviceGrant]) (*none, error) {
			return nil, s.Devices.GrantLogin(ctx, r.Principal, in.Body.Code, in.Body.Settings)
		})
	route(s, operation{id: "updateDevice", route: "PATCH /me/devices/{id}", summary: "Rename a device, or change its album"},
		func(ctx context.Context, r request, in *byIDWith[device.Change]) (*none, error) {
			return nil, s.Devices.Update(ctx, r.caller(), in.ID, in.Body)
		})
	route(s, operation{id: "renewDevicePassword", route: "POST /me/devices/{id}/password", summary: "Replace a device's password"},
		func(ctx context.Context, r request, in *byID) (*body[DeviceLogin], error) {
			login, err := s.Devices.RenewPassword(ctx, r.Principal, in.ID)
			if err != nil {
				return nil, err
			}
			return answer(s.deviceLogin(r, login))
		})
	route(s, operation{id: "removeDevice", route: "DELETE /me/devices/{id}", summary: "Revoke a device; its photos stay"},
		func(ctx context.Context, r request, in *byID) (*none, error) {
			return nil, s.Devices.Remove(ctx, r.UserID, in.ID)
		})

	route(s, operation{id: "listDeviceFiles", route: "GET /device-files", summary: "List what devices sent that is no photo or video"},
		func(ctx context.Context, r request, in *library.Paging) (*body[library.Page[device.KeptFile]], error) {
			return answer(s.Devices.KeptFiles(ctx, r.UserID, *in))
		})
	route(s, operation{id: "getDeviceFile", route: "GET /device-files/{id}", summary: "Read such a file"},
		func(ctx context.Context, r request, in *byID) (*body[KeptContent], error) {
			content, err := s.Devices.ReadKeptFile(ctx, r.UserID, in.ID)
			return answer(KeptContent{content}, err)
		})
}

func (s *Server) deviceLogin(r request, login device.Login) (DeviceLogin, error) {
	origin := s.origin(r.http)
	link := "nc://login/user:" + login.Username + "&password:" + login.Password + "&server:" + origin
	nextcloudQR, err := qrcode.PNG(link)
	if err != nil {
		return DeviceLogin{}, err
	}
	// A browser sends no server the part after the #.
	pageQR, err := qrcode.PNG(origin + "/phone#" + url.Values{"user": {login.Username}, "password": {login.Password}}.Encode())
	if err != nil {
		return DeviceLogin{}, err
	}
	return DeviceLogin{
		Login: login, URL: origin + dav.Root, Server: origin, NextcloudLink: link, NextcloudQR: nextcloudQR, PageQR: pageQR,
	}, nil
}
