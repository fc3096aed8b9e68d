package api

import (
	"fmt"
	"html"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"albumen/internal/kit/text"
	"albumen/internal/share"
)

// Site is the web app.
type Site interface {
	http.Handler
	// ServePage serves its page, with trusted markup added to the head.
	ServePage(w http.ResponseWriter, head string)
}

// serveLinkPage serves the app to a link's visitor. It tells a messenger of the album, unless the link has a password.
func (s *Server) serveLinkPage(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Robots-Tag", "noindex, nofollow")
	head, _ := s.unfurl(r) // the app asks again, and explains what is wrong
	s.Site.ServePage(w, head)
}

func (s *Server) unfurl(r *http.Request) (string, error) {
	visit, err := s.Shares.Visit(r.Context(), chi.URLParam(r, "token"), "", "")
	if err != nil {
		return "", err
	}
	album, err := s.Shares.Album(r.Context(), visit)
	if err != nil {
		return "", err
	}
	// Linking a template package would keep every method of every library in the program, and a third more of it in memory.
	var head strings.Builder
	property := func(name, content string) {
		fmt.Fprintf(&head, "<meta property=\"og:%s\" content=\"%s\">\n", name, html.EscapeString(content))
	}
	property("site_name", "Albumen")
	property("type", "website")
	property("title", album.Title)
	if album.Description != "" {
		property("description", text.ClipRunes(album.Description, 200))
	}
	if album.Cover != nil {
		property("image", s.origin(r)+Prefix+"/links/"+visit.Token+"/card.jpg")
		property("image:width", strconv.Itoa(share.CardWidth))
		property("image:height", strconv.Itoa(share.CardHeight))
		head.WriteString("<meta name=\"twitter:card\" content=\"summary_large_image\">\n")
	}
	return head.String(), nil
}
