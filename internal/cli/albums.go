package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"albumen/internal/cli/client"
)

// albumRow is an album as `albumen albums` lists it.
type albumRow struct {
	ID          string   `json:"id"`
	ParentID    string   `json:"parentId,omitempty"`
	Title       string   `json:"title"`
	Path        []string `json:"path"` // titles, from the top down to its own
	Description string   `json:"description"`
	Count       int      `json:"count"`
	Role        string   `json:"role"`
}

func (c *command) albums() *cobra.Command {
	return &cobra.Command{
		Use:   "albums",
		Short: "List the albums as a tree",
		Example: `  albumen albums
  albumen albums --json | jq -r '.[] | select(.count == 0) | .title'`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rows, err := c.albumRows(cmd.Context())
			if err != nil {
				return err
			}
			return c.print(rows, func() {
				for _, row := range rows {
					shared := ""
					if row.Role != client.RoleOwner {
						shared = " (shared with you)"
					}
					fmt.Fprintf(c.Out, "%7d  %s%s%s\n", row.Count, strings.Repeat("  ", len(row.Path)-1), printable(row.Title), shared)
				}
				if len(rows) == 0 {
					fmt.Fprintln(c.Err, "There are no albums yet.")
				}
			})
		},
	}
}

// albumRows lists each album before those inside it.
func (c *command) albumRows(ctx context.Context) ([]albumRow, error) {
	api, _, err := c.connect(ctx)
	if err != nil {
		return nil, err
	}
	albums, err := api.Albums(ctx)
	visible, children := map[string]bool{}, map[string][]client.Album{}
	for _, album := range albums {
		visible[album.ID] = true
	}
	for _, album := range albums {
		if !visible[album.ParentID] {
			album.ParentID = ""
		}
		children[album.ParentID] = append(children[album.ParentID], album)
	}
	rows := []albumRow{}
	var descend func(parentID string, above []string)
	descend = func(parentID string, above []string) {
		for _, album := range children[parentID] {
			path := append(above[:len(above):len(above)], album.Title)
			rows = append(rows, albumRow{album.ID, parentID, album.Title, path, album.Description, album.Count, album.Role})
			descend(album.ID, path)
		}
	}
	descend("", nil)
	return rows, err
}

func (c *command) completeAlbum(cmd *cobra.Command, _ []string, typed string) (titles []cobra.Completion, _ cobra.ShellCompDirective) {
	rows, _ := c.albumRows(cmd.Context()) // shell completion can't show an error
	for _, row := range rows {
		if row.ParentID == "" && row.Role == client.RoleOwner && strings.HasPrefix(row.Title, typed) && printable(row.Title) == row.Title {
			titles = append(titles, row.Title)
		}
	}
	return titles, cobra.ShellCompDirectiveNoFileComp
}
