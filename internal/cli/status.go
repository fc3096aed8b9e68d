package cli

import (
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"albumen/internal/cli/client"
	"albumen/internal/kit/version"
)

// status is what `albumen status` shows.
type status struct {
	URL           string         `json:"url"`
	ServerVersion string         `json:"serverVersion"`
	ClientVersion string         `json:"clientVersion"`
	Email         string         `json:"email"`
	Storage       client.Storage `json:"storage"`
	Media         map[string]int `json:"media,omitempty"` // by shelf; an upload-only token may not count them
}

func (c *command) status() *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show the server, the account, its storage and the size of its library",
		Example: `  albumen status
  albumen status --json | jq .storage.usedBytes`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := c.readStatus(cmd.Context())
			if err != nil {
				return err
			}
			return c.print(s, func() {
				fmt.Fprintf(c.Out, "Server:   %s (version %s; this client is %s)\n", s.URL, printable(s.ServerVersion), s.ClientVersion)
				fmt.Fprintf(c.Out, "Account:  %s\n", printable(s.Email))
				if s.Storage.Unlimited {
					fmt.Fprintf(c.Out, "Storage:  %s used, with no quota", size(s.Storage.UsedBytes))
				} else {
					fmt.Fprintf(c.Out, "Storage:  %s of %s used", size(s.Storage.UsedBytes), size(s.Storage.LimitBytes))
				}
				if s.Storage.ReservedBytes > 0 {
					fmt.Fprintf(c.Out, ", and %s held for unfinished uploads", size(s.Storage.ReservedBytes))
				}
				fmt.Fprintln(c.Out)
				if len(s.Media) > 0 {
					fmt.Fprintf(c.Out, "Media:    %d in the library, %d archived, %d in the trash\n",
						s.Media["library"], s.Media["archive"], s.Media["trash"])
				}
			})
		},
	}
}

func (c *command) readStatus(ctx context.Context) (status, error) {
	api, me, err := c.connect(ctx)
	if err != nil {
		return status{}, err
	}
	var server struct {
		Version string `json:"version"`
	}
	if err := api.Do(ctx, http.MethodGet, "/server", nil, &server); err != nil {
		return status{}, err
	}
	s := status{api.BaseURL(), server.Version, version.Version, me.Email, me.Storage, map[string]int{}}
	for _, shelf := range []string{"library", "archive", "trash"} {
		count, err := api.Count(ctx, shelf)
		if client.StatusOf(err) == http.StatusForbidden {
			break
		}
		if err != nil {
			return status{}, err
		}
		s.Media[shelf] = count
	}
	return s, nil
}
