package api

import (
	"context"
	"net/http"

	"albumen/internal/ops/admin"
)

func (s *Server) routeRecognition() {
	route(s, operation{id: "getRecognition", route: "GET /admin/recognition", summary: "List the models of recognition and their states"},
		func(context.Context, request, *none) (*body[admin.RecognitionStatus], error) {
			return answer(s.Recognition.Status(), nil)
		})
	route(s, operation{
		id: "installModels", route: "POST /admin/recognition/install",
		summary: "Begin to download and install the missing models, unless that is under way", status: http.StatusAccepted,
	},
		func(context.Context, request, *none) (*body[admin.RecognitionStatus], error) {
			s.Recognition.Install()
			return answer(s.Recognition.Status(), nil)
		})
	route(s, operation{
		id: "cancelInstallation", route: "DELETE /admin/recognition/install",
		summary: "Stop installing models and drop the downloads. The models that are whole stay", status: http.StatusAccepted,
	},
		func(context.Context, request, *none) (*body[admin.RecognitionStatus], error) {
			err := s.Recognition.Cancel()
			return answer(s.Recognition.Status(), err)
		})
}
