package redact

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"albumen/internal/media/bmff"
	"albumen/internal/media/heif"
	"albumen/internal/media/span"
)

// open keeps a box's header, and returns the box so that its contents can be planned.
func (p *plan) open(b bmff.Box) bmff.Box {
	p.keep(b.Whole.Before(b.Span))
	return b
}

// free turns a box into padding.
func (p *plan) free(b bmff.Box) {
	p.blank(p.open(b).Span)
	p.write(b.Whole.Start+4, []byte("free"))
}

const (
	descriptions = "\xa9mak \xa9mod \xa9day \xa9too \xa9nam cprt date"
	headers      = "ftyp styp sidx mfra"
)

// harmlessBoxes lists, for each type of parent, the children that are kept whole.
var harmlessBoxes = map[string]string{
	"moov": "mvhd iods mvex",
	"trak": "tkhd edts tref tapt load",
	"mdia": "mdhd hdlr elng",
	"minf": "vmhd smhd nmhd gmhd hdlr dinf",
	"stbl": "stsd stts ctts cslg stss stps sdtp stsc stsz stco co64 sgpd sbgp subs",
	"udta": descriptions,
	"moof": "mfhd",
	"traf": "tfhd tfdt trun sdtp sgpd sbgp subs",
}

func among(kinds, kind string) bool { return slices.Contains(strings.Split(kinds, " "), kind) }

// bmff plans an MP4, a QuickTime film or a HEIF picture. Of the media data it keeps only what a track or an item points to.
func (p *plan) bmff(file span.Span) error {
	tracks := map[int]track{}
	indexed := false
	for b := range bmff.Root(file).Children() {
		var err error
		switch {
		case among(headers, b.Type):
			p.keep(b.Whole)
		case b.Type == "mdat":
			p.open(b)
		case b.Type == "moov":
			indexed, err = true, p.movie(b, file, tracks)
		case b.Type == "moof":
			err = p.fragment(b, file, tracks)
		case b.Type == "meta" && heif.IndexOf(b, file).Find("iloc").Size() > 0:
			indexed, err = true, p.items(b, file)
		case b.Type == "mpvd", b.Type == "sefd": // a motion photo's clip, and Samsung's trailer
			p.trailer(p.open(b).Span)
		default:
			p.free(b)
		}
		if err != nil {
			return err
		}
	}
	if !indexed {
		return unsupported("it has no index")
	}
	return nil
}

func (p *plan) sift(parent bmff.Box) {
	for b := range p.open(parent).Children() {
		p.siftChild(parent.Type, b)
	}
}

// expectedIn names the parent in which a box is sifted in turn. Anywhere else it becomes padding, which bounds the depth of the walk.
var expectedIn = map[string]string{"mdia": "trak", "minf": "mdia", "stbl": "minf", "traf": "moof", "udta": "moov"}

func (p *plan) siftChild(parent string, b bmff.Box) {
	switch {
	case among(harmlessBoxes[parent], b.Type):
		p.keep(b.Whole)
	case expectedIn[b.Type] == parent:
		p.sift(b)
	case b.Type == "meta":
		p.tags(b)
	default:
		p.free(b)
	}
}

// harmlessKeys are the endings of the names of the tags that stay.
var harmlessKeys = strings.Fields(`.make .model .software .creationdate .content.identifier .live-photo.auto
	.full-frame-rate-playback-intent .android.version .android.capture.fps`)

// tags sifts a film's list of tags, which are named by their types or by a table of keys.
func (p *plan) tags(meta bmff.Box) {
	contents := p.open(meta)
	if contents.Begins("\x00\x00\x00\x00") { // MP4 has a version here, and QuickTime doesn't
		contents = contents.Skip(4)
	}
	stays, number := map[string]bool{}, uint32(0)
	keys := contents.Find("keys")
	p.keep(keys.Part(0, 8))
	for key := range keys.Skip(8).Children() {
		number++
		name := p.open(key).Bytes()
		if slices.ContainsFunc(harmlessKeys, func(ending string) bool { return strings.HasSuffix(string(name), ending) }) {
			stays[string(binary.BigEndian.AppendUint32(nil, number))] = true
			p.keep(key.Span)
		} else {
			p.write(key.Start, bytes.Repeat([]byte{'-'}, len(name)))
		}
	}
	for b := range contents.Children() {
		switch b.Type {
		case "hdlr":
			p.keep(b.Whole)
		case "keys":
			p.open(b)
		case "ilst":
			for tag := range p.open(b).Children() {
				if stays[tag.Type] || among(descriptions, tag.Type) {
					p.keep(tag.Whole)
				} else {
					p.free(tag)
				}
			}
		default:
			p.free(b)
		}
	}
}
