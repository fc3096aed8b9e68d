// Command serve runs the test provider for the browser's journeys, until its input closes.
// Its argument is the installation's public URL, and it prints its own.
package main

import (
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"os"

	"albumen/internal/testkit/apptest/provider"
)

func main() {
	server := httptest.NewUnstartedServer(nil)
	// Another name than the installation's, so that the browser takes it for another site.
	issuer := fmt.Sprintf("http://localhost:%d/", server.Listener.Addr().(*net.TCPAddr).Port)
	server.Config.Handler = provider.New(issuer, os.Args[1])
	server.Start()
	fmt.Print(issuer)
	_, _ = io.Copy(io.Discard, os.Stdin) // either way, it has closed
}
