package redact

import (
	"bytes"
	"encoding/binary"
	"slices"

	"albumen/internal/media/bmff"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
)

// maxCandidates bounds how many pictures and clips are tried in one trailer. The rest of it stays blank.
const maxCandidates = 64

// trailer keeps the further pictures (a gain map, a depth map) and the clip that follow a still, and nothing between them.
func (p *plan) trailer(r span.Span) {
	p.samsungIndex(r)
	for range maxCandidates {
		candidate, isClip := nextEmbedded(r)
		if candidate.Size() == 0 {
			return
		}
		var after span.Span
		kept := p.attempt(func(trial *plan) (err error) {
			if !isClip {
				after, err = trial.jpeg(candidate, true)
				return err
			}
			after = afterClip(candidate)
			return trial.bmff(candidate.Before(after))
		})
		if kept {
			r = after
		} else {
			r = candidate.From(5) // past the signature that was found
		}
	}
}

// nextEmbedded returns the rest of a trailer from where the next JPEG or MP4 may start, or nothing.
func nextEmbedded(r span.Span) (candidate span.Span, isClip bool) {
	for offset, window := range r.Windows(8) {
		picture, clip := bytes.Index(window, []byte(jpeg.Signature)), bytes.Index(window[4:], []byte("ftyp"))
		switch {
		case clip >= 0 && (picture < 0 || clip < picture):
			return r.From(offset + int64(clip)), true
		case picture >= 0:
			return r.From(offset + int64(picture)), false
		}
	}
	return span.Span{}, false
}

// afterClip returns what follows the boxes that a clip is known to have. A second "ftyp" starts another clip.
func afterClip(r span.Span) span.Span {
	after := r
	for b := range bmff.Root(r).Children() {
		startsClip := b.Type == "ftyp" && b.Whole.Start == r.Start
		if !startsClip && !among("moov mdat free wide skip uuid meta moof sidx", b.Type) {
			break
		}
		after = r.After(b.Whole)
	}
	return after
}

// samsungBlocks hold nothing but playback settings. The others go: one of them holds the code of the mobile network's country.
var samsungBlocks = []string{"SlowMotion_Data", "Super_SlowMotion_Data", "MotionPhoto_Version", "MotionPhoto_AutoPlay", "Color_Display_P3"}

// samsungIndex keeps the index at the end of a Samsung file, and the names of its blocks, by which galleries find the clip.
func (p *plan) samsungIndex(r span.Span) {
	const entrySize, maxName = 12, 64
	number := func(bytes []byte) int64 { return int64(binary.LittleEndian.Uint32(bytes)) }
	tail := r.From(r.Size() - 8).Bytes()
	if len(tail) < 8 || string(tail[4:]) != "SEFT" {
		return
	}
	index := r.From(r.Size() - 8 - number(tail))
	table := index.Head(pageSize)
	if len(table) < 20 || string(table[:4]) != "SEFH" || number(table[8:]) != int64(len(table)-20)/entrySize {
		return
	}
	p.keep(index.Part(0, int64(len(table))))
	for entry := table[12 : len(table)-8]; len(entry) >= entrySize; entry = entry[entrySize:] {
		block := r.Part(index.Start-r.Start-number(entry[4:]), number(entry[8:]))
		head := block.Head(8 + maxName)
		if len(head) < 8 || number(head[4:]) > int64(len(head)-8) {
			continue
		}
		name := string(head[8 : 8+number(head[4:])])
		contents := block.From(int64(8 + len(name)))
		p.keep(block.Before(contents))
		// In a HEIC the clip's block is a short pointer.
		if slices.Contains(samsungBlocks, name) || (name == "MotionPhoto_Data" && contents.Size() <= 16) {
			p.keep(contents)
		}
	}
}
