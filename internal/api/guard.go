package api

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"

	"albumen/internal/kit/fault"
)

func (s *Server) recoverPanics(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			cause := recover()
			if err, _ := cause.(error); errors.Is(err, http.ErrAbortHandler) {
				panic(cause)
			}
			if cause != nil {
				s.problem(r.Context(), "panic", fmt.Errorf("%v\n%s", cause, debug.Stack())).Write(w)
			}
		}()
		next.ServeHTTP(w, r)
	})
}

// refuseOtherSites keeps a page elsewhere from using the refresh cookie, or claiming a server on localhost.
func (s *Server) refuseOtherSites() func(http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	if s.Config.PublicURL != "" {
		_ = protection.AddTrustedOrigin(s.Config.PublicURL) // config checked its form
	}
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fault.ProblemOf(fault.New(fault.Forbidden, "cross_origin",
			"This request came from another site. Behind a proxy, set ALBUMEN_PUBLIC_URL to the address that people use.")).Write(w)
	}))
	return protection.Handler
}
