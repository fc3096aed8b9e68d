// Command storage-batch cleans up an installation, and holds the operator's tools.
package main

import (
	"github.com/spf13/cobra"

	"albumen/internal/app"
)

// root gains its subcommands from the files beside this one.
var root = &cobra.Command{
	Use:   "storage-batch",
	Short: "Clean up an Albumen installation",
	Long: "With no command, do one clean-up pass: expire abandoned uploads and old trash, and remove what was deleted.\n" +
		"It reads the server's ALBUMEN_* variables, is safe while the server runs, and fails if anything is left failing.",
	Args: cobra.NoArgs,
	RunE: app.RunOnExisting(func(command *cobra.Command, a *app.App, _ []string) error {
		return a.Leases.Now(command.Context(), a.Purger.Job())
	}),
}

func main() { app.Main(root) }
