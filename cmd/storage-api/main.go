// Command storage-api is the server: the web app, the API and the workers.
package main

import (
	"encoding/json"
	"fmt"
	"net"
	"runtime"

	"github.com/spf13/cobra"

	"albumen/internal/api"
	"albumen/internal/app"
)

const spareProcessors = 4

// root gains its other subcommands from the files beside this one.
var root = &cobra.Command{
	Use:   "storage-api",
	Short: "Serve Albumen",
	Long:  "Serve Albumen's web app and API. Settings come from ALBUMEN_* variables; see docs/settings.md.",
	Args:  cobra.NoArgs,
	RunE: app.Run(func(command *cobra.Command, a *app.App, _ []string) error {
		listener, err := new(net.ListenConfig).Listen(command.Context(), "tcp", a.Config.Listen)
		if err != nil {
			return fmt.Errorf("%w; set ALBUMEN_LISTEN to another address", err)
		}
		// While all of Go's processors hash, write or wait in SQLite, it notices a new request only every 10 ms.
		// With spare processors the kernel schedules the request at once. The number of workers has been fixed already.
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareProcessors)
		return a.Serve(command.Context(), listener)
	}),
}

func main() {
	root.AddCommand(&cobra.Command{
		Use:   "openapi",
		Short: "Print the OpenAPI document",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			encoder := json.NewEncoder(command.OutOrStdout())
			encoder.SetIndent("", " ")
			return encoder.Encode(api.Document())
		},
	})
	app.Main(root)
}
