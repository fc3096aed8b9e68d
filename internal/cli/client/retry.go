package client

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"time"
)

// Transient reports whether err may pass by itself: a broken connection, or a server that is busy or restarting.
func Transient(err error) bool {
	if status := StatusOf(err); status != 0 {
		return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests ||
			(status >= http.StatusInternalServerError && status != http.StatusInsufficientStorage)
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || errors.Is(err, context.Canceled) {
		return false
	}
	_, inRequest := errors.AsType[*url.Error](err)
	_, inBody := errors.AsType[*net.OpError](err)
	return inRequest || inBody || errors.Is(err, io.ErrUnexpectedEOF)
}

// Retry calls attempt, with growing pauses, until it returns no Transient error or has been failing for as long as patience.
func Retry(ctx context.Context, patience time.Duration, attempt func() error) error {
	const firstPause, longestPause = 100 * time.Millisecond, 10 * time.Second
	var giveUp time.Time
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := attempt()
		if giveUp.IsZero() {
			giveUp = time.Now().Add(patience)
		}
		if !Transient(err) || !time.Now().Before(giveUp) {
			return err
		}
		wait := pause + rand.N(pause/2)
		if problem, ok := errors.AsType[*Error](err); ok {
			wait = max(wait, problem.RetryAfter)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(wait, patience)):
		}
	}
}

// DropSilentConnections fails a request on whose connection no byte has moved for limit. A slow one may take any time.
func (c *Client) DropSilentConnections(limit time.Duration) {
	dialer := net.Dialer{Timeout: min(limit, 30*time.Second)}
	c.HTTP.Transport.(*http.Transport).DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return watchedConn{Conn: conn, limit: limit}, nil
	}
}

type watchedConn struct {
	net.Conn
	limit time.Duration
}

func (c watchedConn) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.limit)) // fails only once closed, as the read then will
	return c.Conn.Read(p)
}

func (c watchedConn) Write(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.limit))
	return c.Conn.Write(p)
}
