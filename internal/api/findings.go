package api

import (
	"context"

	"albumen/internal/ops/verify"
)

func (s *Server) routeFindings() {
	route(s, operation{id: "listFindings", route: "GET /admin/findings", summary: "List what the checks of the files have found"},
		func(ctx context.Context, _ request, _ *none) (*body[verify.Findings], error) {
			return answer(s.Verifier.Findings(ctx))
		})
}
