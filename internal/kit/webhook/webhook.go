// Package webhook sends a short message in one request that ntfy, Gotify and the webhooks of chat services all understand.
package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
	"time"
)

const title = "Albumen"

var client = &http.Client{
	Timeout:       15 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport: &http.Transport{
		Proxy:             http.ProxyFromEnvironment,
		DialContext:       (&net.Dialer{Control: refuseLinkLocal}).DialContext,
		DisableKeepAlives: true,
	},
}

// refuseLinkLocal keeps an admin from reaching a cloud's metadata service. Private networks are allowed: ntfy often runs there.
func refuseLinkLocal(_, address string, _ syscall.RawConn) error {
	peer, err := netip.ParseAddrPort(address)
	if err == nil && peer.Addr().Unmap().IsLinkLocalUnicast() {
		return errors.New("link-local addresses are refused")
	}
	return err
}

// Send posts a message, with a code for programs. Its errors hold neither the URL, which is a secret, nor the answer's body.
func Send(ctx context.Context, address, code, message string) error {
	// Gotify reads title and message, Slack and Mattermost text, and Discord content.
	body, _ := json.Marshal(map[string]string{ // strings can't fail
		"code": code, "title": title, "message": message, "text": title + ": " + message, "content": title + ": " + message,
	})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return errors.New("the URL can't be read")
	}
	request.Header.Set("Content-Type", "application/json")
	// Without these, ntfy would show the JSON itself.
	request.Header.Set("X-Template", "yes")
	request.Header.Set("X-Title", title)
	request.Header.Set("X-Message", "{{.message}}")

	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answered with status %d", response.StatusCode)
	}
	return nil
}
