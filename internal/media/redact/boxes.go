package redact

import (
	"bytes"
	"encoding/binary"
	"io"
	"iter"
	"slices"
	"strings"

	"albumen/internal/media/bmff"
)

// maxBoxes is where bmff stops walking.
const maxBoxes = 1 << 16

type box struct {
	kind            string
	whole, contents region
}

func (p *plan) boxes(r region) iter.Seq[box] {
	return func(yield func(box) bool) {
		start, count := r.start, 0
		for child := range bmff.File(io.NewSectionReader(p.source, r.start, r.size())).Children() {
			end := r.start + min(child.End, r.size())
			if count++; count == maxBoxes {
				p.steps = maxSteps
			}
			if !p.step() || !yield(box{child.Type, region{start, end}, region{end - child.Size(), end}}) {
				return
			}
			start = end
		}
	}
}

// inside follows a path of boxes, and returns the last one's contents or an empty region.
func (p *plan) inside(r region, path ...string) region {
	if len(path) == 0 {
		return r
	}
	for b := range p.boxes(r) {
		if b.kind == path[0] {
			return p.inside(b.contents, path[1:]...)
		}
	}
	return region{}
}

func (p *plan) fields(r region) *bmff.Fields { return &bmff.Fields{Rest: p.bytes(r)} }

// open keeps a box's header, so that its contents can be planned.
func (p *plan) open(b box) region {
	p.keep(region{b.whole.start, b.contents.start})
	return b.contents
}

// free turns a box into padding.
func (p *plan) free(b box) {
	p.blank(p.open(b))
	p.write(b.whole.start+4, []byte("free"))
}

const (
	descriptions = "\xa9mak \xa9mod \xa9day \xa9too \xa9nam cprt date"
	headers      = "ftyp styp sidx mfra"
)

// harmlessBoxes are kept whole, by their parent's type. A box that is a key here is sifted in turn.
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
func (p *plan) bmff(file region) error {
	tracks := map[int]track{}
	indexed := false
	for b := range p.boxes(file) {
		var err error
		switch {
		case among(headers, b.kind):
			p.keep(b.whole)
		case b.kind == "mdat":
			p.open(b)
		case b.kind == "moov":
			indexed, err = true, p.movie(b, file, tracks)
		case b.kind == "moof":
			err = p.fragment(b, file, tracks)
		case b.kind == "meta" && p.inside(b.contents.from(4), "iloc").size() > 0:
			indexed, err = true, p.items(b, file)
		case b.kind == "mpvd", b.kind == "sefd": // a motion photo's clip, and Samsung's trailer
			p.trailer(p.open(b))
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

func (p *plan) sift(parent box) {
	for b := range p.boxes(p.open(parent)) {
		p.siftChild(parent.kind, b)
	}
}

// expectedIn keeps the walk from going round in circles.
var expectedIn = map[string]string{"mdia": "trak", "minf": "mdia", "stbl": "minf", "traf": "moof", "udta": "moov"}

func (p *plan) siftChild(parent string, b box) {
	switch {
	case among(harmlessBoxes[parent], b.kind):
		p.keep(b.whole)
	case expectedIn[b.kind] == parent:
		p.sift(b)
	case b.kind == "meta":
		p.tags(b)
	default:
		p.free(b)
	}
}

// harmlessKeys end the names of the tags that stay.
var harmlessKeys = strings.Fields(`.make .model .software .creationdate .content.identifier .live-photo.auto
	.full-frame-rate-playback-intent .android.version .android.capture.fps`)

// tags sifts a film's list of tags, which are named by their types or by a table of keys.
func (p *plan) tags(meta box) {
	contents := p.open(meta)
	if p.begins(contents, "\x00\x00\x00\x00") { // MP4 has a version here, and QuickTime doesn't
		contents = contents.from(4)
	}
	stays, number := map[string]bool{}, uint32(0)
	keys := p.inside(contents, "keys")
	p.keep(keys.part(0, 8))
	for key := range p.boxes(keys.from(8)) {
		number++
		name := p.bytes(p.open(key))
		if slices.ContainsFunc(harmlessKeys, func(ending string) bool { return strings.HasSuffix(string(name), ending) }) {
			stays[string(binary.BigEndian.AppendUint32(nil, number))] = true
			p.keep(key.contents)
		} else {
			p.write(key.contents.start, bytes.Repeat([]byte{'-'}, len(name)))
		}
	}
	for b := range p.boxes(contents) {
		switch b.kind {
		case "hdlr":
			p.keep(b.whole)
		case "keys":
			p.open(b)
		case "ilst":
			for tag := range p.boxes(p.open(b)) {
				if stays[tag.kind] || among(descriptions, tag.kind) {
					p.keep(tag.whole)
				} else {
					p.free(tag)
				}
			}
		default:
			p.free(b)
		}
	}
}
