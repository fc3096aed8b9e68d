package exporter

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"albumen/internal/cli/client"
	"albumen/internal/kit/filename"
	"albumen/internal/kit/text"
)

// commentsFolder has a text file for each album with hearts or comments. Nothing is ever pruned from it.
const commentsFolder = "comments"

// commentTime finds the line that begins a comment. What people wrote is indented further, so it can't pass for one.
var commentTime = regexp.MustCompile(`(?m)^  \d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC`)

// talk is what was said of one medium, the oldest first.
type talk struct{ hearts, comments []client.Reaction }

func (r *run) reactions(ctx context.Context) error {
	if r.DryRun {
		return nil
	}
	var albums []client.Album
	err := r.retry(ctx, func() (err error) {
		albums, err = r.Client.Albums(ctx)
		return err
	})
	if err != nil {
		return err
	}
	earlier, err := os.ReadDir(r.folder.at(commentsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, album := range albums {
		if !album.Own() {
			continue
		}
		if err := r.albumReactions(ctx, album, earlier); err != nil {
			return fmt.Errorf("export the comments of the album %q: %w", album.Title, err)
		}
	}
	return nil
}

func (r *run) albumReactions(ctx context.Context, album client.Album, earlier []fs.DirEntry) error {
	var content string
	err := r.retry(ctx, func() (err error) {
		content, err = r.transcript(ctx, album)
		return err
	})
	if client.StatusOf(err) == http.StatusNotFound { // it was deleted meanwhile
		return nil
	}
	if err != nil || content == "" {
		return err
	}
	const longestTitle = 150
	ending := " " + filename.Safe(album.ID) + ".txt"
	name := path.Join(commentsFolder, filename.Safe(text.Clip(album.Title, longestTitle)+ending))
	if at := slices.IndexFunc(earlier, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), ending) }); at >= 0 {
		if err := r.succeedTranscript(path.Join(commentsFolder, earlier[at].Name()), name, content); err != nil {
			return err
		}
	}
	if r.folder.holds(name, []byte(content)) {
		return nil
	}
	return r.folder.put(name, []byte(content))
}

// succeedTranscript gives an earlier export's file the album's present name.
// It keeps a copy if a comment has gone, since a server that was restored from a backup may have lost it.
func (r *run) succeedTranscript(was, is, content string) error {
	last, err := os.ReadFile(r.folder.at(was))
	if err != nil {
		return err
	}
	remaining := map[string]int{}
	for _, at := range commentTime.FindAllString(content, -1) {
		remaining[at]++
	}
	for _, at := range commentTime.FindAllString(string(last), -1) {
		remaining[at]--
		if remaining[at] < 0 {
			if err := r.keepCopy(was, last); err != nil {
				return err
			}
			break
		}
	}
	if was == is {
		return nil
	}
	return os.Rename(r.folder.at(was), r.folder.at(is))
}

// transcript writes out an album's reactions, medium by medium. It is empty if there are none.
func (r *run) transcript(ctx context.Context, album client.Album) (string, error) {
	talks, err := r.talksIn(ctx, album.ID)
	if err != nil || len(talks) == 0 {
		return "", err
	}
	headings, err := r.headings(ctx, slices.Sorted(maps.Keys(talks)))
	if err != nil {
		return "", err
	}
	var sections []string
	for mediaID, said := range talks {
		sections = append(sections, "\n"+headings[mediaID]+"\n"+said.String())
	}
	slices.Sort(sections)
	return text.Line(album.Title) + "\n" + strings.Join(sections, ""), nil
}

func (r *run) talksIn(ctx context.Context, albumID string) (map[string]talk, error) {
	list := "/albums/" + url.PathEscape(albumID) + "/reactions?kind="
	hearts, err := client.List[client.Reaction](ctx, r.Client, list+"heart")
	if err != nil {
		return nil, err
	}
	comments, err := client.List[client.Reaction](ctx, r.Client, list+"comment")
	talks := map[string]talk{}
	for _, reaction := range slices.Backward(slices.Concat(hearts, comments)) {
		said := talks[reaction.MediaID]
		if reaction.Text == "" {
			said.hearts = append(said.hearts, reaction)
		} else {
			said.comments = append(said.comments, reaction)
		}
		talks[reaction.MediaID] = said
	}
	return talks, err
}

// headings names each medium by its exported file. Other people's media have none.
func (r *run) headings(ctx context.Context, ids []string) (map[string]string, error) {
	headings := map[string]string{}
	var others []string
	for _, mediaID := range ids {
		headings[mediaID] = r.paths[mediaID]
		if headings[mediaID] == "" {
			others = append(others, mediaID)
		}
	}
	for batch := range slices.Chunk(others, client.MaxBatch) {
		found, err := r.Client.LookUp(ctx, batch...)
		if err != nil {
			return nil, err
		}
		for _, m := range found {
			headings[m.ID] = fmt.Sprintf("%s, taken %s (not in this export)", text.Line(m.Name), m.TakenLocal)
		}
	}
	return headings, nil
}

func (t talk) String() string {
	var out strings.Builder
	for _, heart := range t.hearts {
		fmt.Fprintf(&out, "  ♥ %s\n", signature(heart))
	}
	for _, comment := range t.comments {
		fmt.Fprintf(&out, "  %s, %s:\n", comment.CreatedAt.UTC().Format("2006-01-02 15:04:05 UTC"), signature(comment))
		for line := range strings.SplitSeq(comment.Text, "\n") {
			fmt.Fprintf(&out, "    %s\n", line)
		}
	}
	return out.String()
}

func signature(reaction client.Reaction) string {
	role := reaction.AuthorRole
	if reaction.OnLink && role != "visitor" {
		role += ", to visitors"
	}
	return fmt.Sprintf("%s (%s)", text.Line(reaction.AuthorName), role)
}
