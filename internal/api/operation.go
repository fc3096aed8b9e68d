package api

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"albumen/internal/account"
	"albumen/internal/kit/clientip"
	"albumen/internal/kit/fault"
	"albumen/internal/library"
)

const bearer = "bearer"

func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = malformed
}

// operation declares one route. Unless it is public, it needs an access token, or an API token that scopes allows.
type operation struct {
	id, route, summary string // route is "METHOD /path"
	status             int    // by default 200, or 204 with no body
	public             bool
	maxBody            int64 // by default 1 MiB
}

// request is what every handler knows of its caller.
type request struct {
	account.Principal // zero in a public operation
	account.Device
	http *http.Request
}

func (r request) caller() library.Caller {
	return library.CallerOf(r.Principal)
}

func (r request) cookieValue(name string) string {
	if cookie, err := r.http.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

type requestKey struct{}

type (
	// body is a request or a response that has nothing but a body.
	body[T any] struct{ Body T }
	// none is a request or a response that has nothing.
	none = struct{}
	// byID is a request for one thing.
	byID struct {
		ID string `path:"id" maxLength:"100"`
	}
	// byIDWith is a request that changes one thing.
	byIDWith[T any] struct {
		ID   string `path:"id" maxLength:"100"`
		Body T
	}
)

// Items is a list that has no pages.
type Items[T any] struct {
	Items []T `json:"items"`
}

func answer[T any](value T, err error) (*body[T], error) { return &body[T]{Body: value}, err }

// route registers a handler. Whatever error that returns becomes a problem here.
func route[In, Out any](s *Server, op operation, handle func(context.Context, request, *In) (*Out, error)) {
	method, path, _ := strings.Cut(op.route, " ")
	group, _, _ := strings.Cut(path[1:], "/")
	declared := huma.Operation{
		OperationID: op.id, Method: method, Path: Prefix + path, Summary: op.summary, Tags: []string{group},
		DefaultStatus: op.status, MaxBodyBytes: op.maxBody, BodyReadTimeout: time.Minute,
		Middlewares: huma.Middlewares{s.identify(op)},
	}
	if !op.public {
		declared.Security = []map[string][]string{{bearer: {}}}
		declared.Extensions = map[string]any{"x-token-scopes": op.scopes()}
	}
	huma.Register(s.api, declared, func(ctx context.Context, in *In) (*Out, error) {
		r := ctx.Value(requestKey{}).(request)
		out, err := handle(ctx, r, in)
		if err != nil {
			return nil, s.problem(ctx, op.id, err)
		}
		return out, nil
	})
}

// identify runs before the body is read, so a caller who isn't allowed can't make the server read one, or learn from its validation.
func (s *Server) identify(op operation) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humachi.Unwrap(ctx)
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		address := clientip.Of(r)
		req := request{http: r, Device: account.Device{
			Address: address, UserAgent: r.UserAgent(), Remote: !clientip.IsLocal(r),
		}}
		if !op.public {
			scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
			if !strings.EqualFold(scheme, bearer) {
				token = ""
			}
			var err error
			req.Principal, err = s.Accounts.Authenticate(r.Context(), strings.TrimSpace(token))
			if err != nil {
				w.Header().Set("WWW-Authenticate", "Bearer")
				s.problem(r.Context(), op.id, err).Write(w)
				return
			}
			if err := op.permit(req.Principal); err != nil {
				s.problem(r.Context(), op.id, err).Write(w)
				return
			}
		}
		next(huma.WithValue(ctx, requestKey{}, req))
	}
}

// problem logs what the client isn't told.
func (s *Server) problem(ctx context.Context, operationID string, err error) *fault.Problem {
	problem := fault.ProblemOf(err)
	if problem.Status >= http.StatusInternalServerError && ctx.Err() == nil {
		s.Log.ErrorContext(ctx, "request failed", "operation", operationID, "error", err)
	}
	return problem
}

// malformed describes a request that doesn't fit its schema, without echoing values: one may be a password.
func malformed(status int, message string, errs ...error) huma.StatusError {
	const mostCauses = 5
	var causes []string
	for _, err := range errs[:min(len(errs), mostCauses)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			causes = append(causes, detail.Location+": "+detail.Message)
		}
	}
	if len(causes) > 0 {
		message = strings.Join(causes, "; ")
	}
	return fault.ProblemOf(fault.New(fault.Kind(status), "invalid_request", "The request can't be read: %s.", message))
}
