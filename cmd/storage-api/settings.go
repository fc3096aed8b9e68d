package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"albumen/internal/config"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:   "settings",
		Short: "Describe every setting",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			page, err := config.Reference()
			fmt.Print(page)
			return err
		},
	})
}
