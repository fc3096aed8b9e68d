// Package logging makes the program's logger, which marks each line with the request that caused it.
package logging

import (
	"context"
	"log/slog"
	"os"

	"golang.org/x/term"
)

type requestKey struct{}

// New writes text for a person at a terminal, and JSON for anything else.
func New(level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return slog.New(withRequest{slog.NewTextHandler(os.Stderr, options)})
	}
	return slog.New(withRequest{slog.NewJSONHandler(os.Stderr, options)})
}

// ForRequest marks the lines that are logged with the context.
func ForRequest(ctx context.Context, requestID string) context.Context {
	return context.WithValue(ctx, requestKey{}, requestID)
}

type withRequest struct{ slog.Handler }

func (h withRequest) Handle(ctx context.Context, record slog.Record) error {
	if requestID, ok := ctx.Value(requestKey{}).(string); ok {
		record.AddAttrs(slog.String("requestId", requestID))
	}
	return h.Handler.Handle(ctx, record)
}

func (h withRequest) WithAttrs(attrs []slog.Attr) slog.Handler {
	return withRequest{h.Handler.WithAttrs(attrs)}
}
