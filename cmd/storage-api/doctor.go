package main

import (
	"os"

	"github.com/spf13/cobra"

	"albumen/internal/config"
	"albumen/internal/ops/doctor"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:   "doctor",
		Short: "Try every configured service, and say how to fix what is wrong",
		Long: "Try every configured service as the server and a browser would, and say how to fix what is wrong.\n" +
			"It stores one small file and removes it again, is safe while servers run, and fails if any check does.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			settings, err := config.Load(os.Environ())
			if err != nil {
				return err
			}
			return doctor.Examine(command.Context(), settings, command.OutOrStdout())
		},
	})
}
