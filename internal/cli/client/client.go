// Package client is the Go client of Albumen's HTTP API. It repeats a request only after renewing
// an expired session: a caller that wants more uses Retry.
// The types of requests and answers are generated from the OpenAPI document.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime"
	"strings"
	"sync"
	"time"

	"albumen/internal/kit/version"
)

// MaxBatch is the most files, IDs or list items that one request may name.
const MaxBatch = 500

const (
	apiPrefix       = "/api/v1"
	maxProblemBytes = 64 << 10
)

// Client talks to one server as one user. It is safe for concurrent use.
type Client struct {
	// HTTP sends the requests. Replace it before the first one, if at all.
	HTTP *http.Client
	// Renew replaces an expired session. By default it is Refresh.
	Renew func(ctx context.Context, expired Session) (Session, error)

	baseURL  string
	renewing sync.Mutex // a refresh token works once
	mu       sync.Mutex
	session  Session
}

// New returns a client of the server at baseURL, such as "https://photos.example.org".
func New(baseURL string) *Client {
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 128,
		IdleConnTimeout:     30 * time.Second,
		TLSHandshakeTimeout: 30 * time.Second,
	}
	c := &Client{HTTP: &http.Client{Transport: transport}, baseURL: strings.TrimRight(baseURL, "/")}
	c.Renew = c.Refresh
	return c
}

// BaseURL is the server's address, without a trailing slash.
func (c *Client) BaseURL() string { return c.baseURL }

// Error is an answer of the server, or of its store, that is not a success.
type Error struct {
	Status       int // 0 for one refused item of a request that succeeded
	Code, Detail string
	// RetryAfter is how long the server asked the client to wait, if it did.
	RetryAfter time.Duration
}

func (e *Error) Error() string {
	if e.Code == "" {
		return e.Detail
	}
	return fmt.Sprintf("%s (%s)", e.Detail, e.Code)
}

// StatusOf is the HTTP status in err, or 0.
func StatusOf(err error) int {
	if answer, ok := errors.AsType[*Error](err); ok {
		return answer.Status
	}
	return 0
}

// CodeOf is the problem code in err, or "".
func CodeOf(err error) string {
	if answer, ok := errors.AsType[*Error](err); ok {
		return answer.Code
	}
	return ""
}

// Do sends in as JSON to the path after /api/v1 and decodes the answer into out. Either may be nil.
func (c *Client) Do(ctx context.Context, method, path string, in, out any) error {
	session := c.Session()
	err := c.call(ctx, session.AccessToken, method, path, in, out)
	if StatusOf(err) != http.StatusUnauthorized || session.RefreshToken == "" {
		return err
	}
	if err := c.renew(ctx, session); err != nil {
		return err
	}
	return c.call(ctx, c.Token(), method, path, in, out)
}

func (c *Client) call(ctx context.Context, token, method, path string, in, out any) error {
	var body io.Reader
	if in != nil {
		encoded, err := json.Marshal(in)
		if err != nil {
			return err
		}
		body = bytes.NewReader(encoded)
	}
	request, err := http.NewRequestWithContext(ctx, method, c.baseURL+apiPrefix+path, body)
	if err != nil {
		return err
	}
	if in != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := c.send(request)
	if err != nil {
		return err
	}
	defer finish(response)
	if out == nil || response.StatusCode == http.StatusNoContent {
		return nil
	}
	if err := json.NewDecoder(response.Body).Decode(out); err != nil {
		return fmt.Errorf("reading the answer to %s %s: %w", method, path, err)
	}
	return nil
}

// send returns a successful response, or else an error.
func (c *Client) send(request *http.Request) (*http.Response, error) {
	request.Header.Set("User-Agent", fmt.Sprintf("albumen/%s (%s)", version.Version, runtime.GOOS))
	response, err := c.HTTP.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		failed.URL, _, _ = strings.Cut(failed.URL, "?") // a signature doesn't belong in a log
	}
	if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	defer finish(response)
	var problem Problem
	if json.NewDecoder(io.LimitReader(response.Body, maxProblemBytes)).Decode(&problem) != nil || problem.Detail == "" {
		problem.Detail = fmt.Sprintf("%s answered %s", request.URL.Host, response.Status) // a proxy or the store
	}
	retryAfter, _ := time.ParseDuration(response.Header.Get("Retry-After") + "s") // zero without that header
	return nil, &Error{Status: response.StatusCode, Code: problem.Code, Detail: problem.Detail, RetryAfter: retryAfter}
}

// finish reads the rest of a response, so that its connection is used again.
func finish(response *http.Response) {
	_, _ = io.CopyN(io.Discard, response.Body, maxProblemBytes)
	_ = response.Body.Close()
}

// Resolve makes a signed URL absolute.
func (c *Client) Resolve(signedURL string) string {
	if strings.HasPrefix(signedURL, "/") {
		return c.baseURL + signedURL
	}
	return signedURL
}

// Open starts downloading a signed URL, without the user's token.
func (c *Client) Open(ctx context.Context, signedURL string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.Resolve(signedURL), nil)
	if err != nil {
		return nil, err
	}
	response, err := c.send(request)
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}

// Fetch downloads a signed URL into memory.
func (c *Client) Fetch(ctx context.Context, signedURL string) ([]byte, error) {
	body, err := c.Open(ctx, signedURL)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(body)
}

// answer is Do for a caller that wants the decoded value.
func answer[T any](ctx context.Context, c *Client, method, path string, in any) (T, error) {
	var out T
	err := c.Do(ctx, method, path, in, &out)
	return out, err
}
