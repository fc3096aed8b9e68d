package redact

import (
	"albumen/internal/media/bmff"
	"albumen/internal/media/heif"
	"albumen/internal/media/span"
)

// pictureItems hold pixels, or say how other items are put together.
const pictureItems = "hvc1 av01 avc1 vvc1 unci grid iovl iden tmap"

const (
	// maxEXIFPrefix has room for an offset and a label. A longer prefix could hold anything.
	maxEXIFPrefix = 16
	// extentsGrowth is the size of a span over the single byte in which a file can state one.
	extentsGrowth = 40
)

// items plans a HEIF's pictures and their metadata.
func (p *plan) items(meta bmff.Box, file span.Span) error {
	index := heif.IndexOf(p.open(meta), file)
	for b := range index.Children() {
		switch {
		case among("hdlr pitm iinf iloc iref dinf grpl", b.Type):
			p.keep(b.Whole)
		case b.Type == "idat":
			p.open(b)
		case b.Type == "iprp":
			p.keep(b.Whole)
			for property := range b.Find("ipco").Children() {
				if among("udes uuid cmex", property.Type) { // free text, makers' own, and where the camera stood
					p.free(property)
				}
			}
		default:
			p.free(b)
		}
	}
	// The list of extents can take far more memory than it does in the file.
	if !p.mayAllocate(extentsGrowth * index.Find("iloc").Size()) {
		return p.failure
	}
	extents, doubt := index.Extents()
	if doubt != nil {
		return unsupported(doubt.Error())
	}
	for item := range index.Items() {
		if err := p.item(item, extents[item.ID]); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) item(item heif.Item, extents []span.Span) error {
	switch {
	case !item.Typed:
		return unsupported("its items have no types")
	case among(pictureItems, item.Kind):
		for i := 0; i < len(extents) && p.step(); i++ {
			p.keep(extents[i])
		}
	case len(extents) == 0:
	case len(extents) > 1:
		return unsupported("its metadata is in pieces")
	case item.Kind == "jpeg":
		return p.preview(extents[0])
	case item.Kind == "Exif":
		if prefix, block := heif.SplitEXIF(extents[0]); prefix.Size() <= maxEXIFPrefix {
			p.exif(prefix, block)
		}
	case item.Kind == "mime" && item.MIME == heif.XMPType:
		p.xmp(extents[0])
	case item.Kind != "mime" && item.Kind != "uri ":
		return unsupported("it has an item of an unknown type")
	}
	return nil
}
