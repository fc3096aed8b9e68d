package redact

import "bytes"

// pictureItems hold pixels, or say how other items are put together.
const pictureItems = "hvc1 av01 avc1 vvc1 unci grid iovl iden tmap"

// items plans a HEIF's pictures and their metadata.
func (p *plan) items(meta box, file region) error {
	contents := p.open(meta).from(4)
	for b := range p.boxes(contents) {
		switch {
		case among("hdlr pitm iinf iloc iref dinf grpl", b.kind):
			p.keep(b.whole)
		case b.kind == "idat":
			p.open(b)
		case b.kind == "iprp":
			p.keep(b.whole)
			for property := range p.boxes(p.inside(b.contents, "ipco")) {
				if among("udes uuid cmex", property.kind) { // free text, makers' own, and where the camera stood
					p.free(property)
				}
			}
		default:
			p.free(b)
		}
	}
	extents, err := p.extents(contents, file)
	if err != nil {
		return err
	}
	list := p.inside(contents, "iinf")
	if p.begins(list, "\x00") {
		list = list.from(6)
	} else {
		list = list.from(8)
	}
	for b := range p.boxes(list) {
		info := p.fields(b.contents)
		version := info.Int(1)
		if version < 2 {
			return unsupported("its items have no types")
		}
		info.Take(3)
		item := info.Int(2 * min(version-1, 2))
		info.Take(2)
		if err := p.item(string(info.Take(4)), info.Rest, extents[item]); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) item(kind string, names []byte, extents []region) error {
	switch {
	case among(pictureItems, kind):
		for _, extent := range extents {
			p.keep(extent)
		}
	case len(extents) == 0:
	case len(extents) > 1:
		return unsupported("its metadata is in pieces")
	case kind == "jpeg":
		return p.preview(extents[0])
	case kind == "Exif":
		label := 4 + int64(p.fields(extents[0].part(0, 4)).Int(4))
		if label <= 16 && p.labelledEXIF(extents[0].from(label)) {
			p.keep(extents[0].part(0, label))
		}
	case kind == "mime" && bytes.Contains(names, []byte("application/rdf+xml")):
		p.xmp(extents[0])
	case kind != "mime" && kind != "uri ":
		return unsupported("it has an item of an unknown type")
	}
	return nil
}

// extents reads where each item's bytes are.
func (p *plan) extents(meta, file region) (map[int][]region, error) {
	f := p.fields(p.inside(meta, "iloc"))
	version := f.Int(1)
	f.Take(3)
	widths := f.Int(2)
	offsetWidth, lengthWidth, baseWidth, indexWidth, idWidth := widths>>12, widths>>8&15, widths>>4&15, widths&15*min(version, 1), 2+version&2
	bases := []region{file, p.inside(meta, "idat")}
	extents := map[int][]region{}
	for count := f.Int(idWidth); count > 0 && !f.Short && p.step(); count-- {
		item, method := f.Int(idWidth), f.Int(2*min(version, 1))&15
		if elsewhere := f.Int(2) != 0; elsewhere || method >= len(bases) {
			return nil, unsupported("an item of it lies in another")
		}
		base := f.Int(baseWidth)
		for pieces := f.Int(2); pieces > 0 && !f.Short && p.step(); pieces-- {
			f.Take(indexWidth)
			offset, length := int64(base+f.Int(offsetWidth)), int64(f.Int(lengthWidth))
			if p.steps += 16; length == 0 {
				return nil, unsupported("an item of it has no length")
			}
			extents[item] = append(extents[item], bases[method].part(offset, length))
		}
	}
	if f.Short {
		return nil, unsupported("its index is cut short")
	}
	return extents, nil
}
