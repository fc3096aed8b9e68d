package main

import (
	"cmp"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"albumen/internal/app"
)

func init() {
	var removeSecondFactor bool
	reset := &cobra.Command{
		Use:   "reset-password EMAIL",
		Short: "Print a link with which an account's password can be set",
		Long:  "Print a link with which an account's password can be set. It works once, for a day. The server may be running.",
		Args:  cobra.ExactArgs(1),
		RunE: app.RunOnExisting(func(command *cobra.Command, a *app.App, args []string) error {
			offer, err := a.Accounts.Rescue(command.Context(), args[0], removeSecondFactor)
			if err != nil {
				return err
			}
			host, port, _ := net.SplitHostPort(a.Config.Listen) // config checked its form
			if host == "" || net.ParseIP(host).IsUnspecified() {
				host = "localhost"
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "%s/reset#%s\n",
				cmp.Or(a.Config.PublicURL, "http://"+net.JoinHostPort(host, port)), offer.Token)
			return err
		}),
	}
	reset.Flags().BoolVar(&removeSecondFactor, "remove-second-factor", false,
		"also turn two-step login off, for someone who lost the app and the recovery codes")
	root.AddCommand(reset)
}
