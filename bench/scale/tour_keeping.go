package main

import "albumen/internal/cli/client"

// keeping has a member show an album in their timeline, and save a photo of it.
func (t *tour) keeping(owner, member *client.Client, album any) {
	photo := object{"ids": []string{t.realPhoto(owner)}}
	t.call(owner, "addToAlbum", photo, album)
	t.call(member, "showAlbum", object{"shown": true}, album)
	t.call(member, "saveMedia", photo)
}
