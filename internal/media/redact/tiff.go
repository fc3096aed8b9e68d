package redact

import (
	"encoding/binary"
	"slices"
)

const (
	tagStripOffsets = 0x111
	tagStripLengths = 0x117
	tagTileOffsets  = 0x144
	tagTileLengths  = 0x145
	tagSubImages    = 0x14A
	tagJPEGOffset   = 0x201
	tagJPEGLength   = 0x202
	tagXMP          = 0x2BC
	tagEXIF         = 0x8769
	tagGPS          = 0x8825
	tagMakerNote    = 0x927C
	tagInterop      = 0xA005
	tagDNGPrivate   = 0xC634

	tagNikonPreview  = 0x11
	tagNikonLocation = 0x39

	entrySize      = 12
	maxDirectories = 1024
)

// harmlessTags are the ranges in which TIFF, EXIF and DNG describe the picture, its colour, the camera and the exposure.
var harmlessTags = [][2]uint16{
	{0xFE, 0x214}, {0x828D, 0x829D}, {0x8773, 0x8773}, {0x8822, 0x8835}, {0x9000, 0x9217}, {0x9290, 0x9292}, {0xA000, 0xA500}, {0xC612, 0xCD4B},
}

// tellingTags go even from a RAW file: the caption, which its owner may have changed since, IPTC, Photoshop's resources,
// the user's comment, Windows' texts, a DNG's source file, and Content Credentials, which can repeat the position.
var tellingTags = []uint16{0x10E, 0x83BB, 0x8649, 0x9286, 0x9C9B, 0x9C9C, 0x9C9E, 0x9C9F, 0xC68C, 0xCD41}

var byteOrders = map[string]binary.ByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian}

var typeSizes = map[uint16]int64{1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 129: 1}

type entry struct {
	tag    uint16
	unit   int64 // the size of one value
	stored []byte
	value  region
	inline bool
}

// directories walks a TIFF structure.
type directories struct {
	*plan
	file  region // what offsets count from
	order binary.ByteOrder
	raw   bool // decoding needs the maker's own tags, and whatever those point to
	seen  map[int64]bool
	lost  bool // something that it points to isn't there
}

// errDamaged refuses a RAW file in which a position could lie where no pointer leads any more.
var errDamaged = unsupported("the RAW file is damaged")

// exif plans a block of EXIF, and reports whether it could be read.
func (p *plan) exif(r region) bool {
	return p.attempt(func(trial *plan) error { return trial.tiff(r, false) })
}

func (p *plan) directories(r region) (d *directories, first int64) {
	head := p.head(r, 8)
	order := byteOrders[string(head[:min(len(head), 2)])]
	if len(head) < 8 || order == nil || order.Uint16(head[2:]) != 42 {
		return nil, 0
	}
	return &directories{plan: p, file: r, order: order, seen: map[int64]bool{}}, int64(order.Uint32(head[4:]))
}

func (p *plan) tiff(r region, raw bool) error {
	d, first := p.directories(r)
	if d == nil {
		return unsupported("it isn't a classic TIFF")
	}
	if d.raw = raw; raw {
		p.keep(r)
	}
	p.keep(r.part(0, 8))
	if entries, _, _ := d.read(first); len(entries) == 0 {
		return unsupported("the TIFF has no directory")
	}
	if err := d.chain(first, false); err != nil || !raw || !d.lost {
		return err
	}
	return errDamaged
}

// read returns the entries whose values are inside the file, the table that they are in, and the next table's offset.
func (d *directories) read(offset int64) (entries []entry, table region, next int64) {
	count := d.head(d.file.from(offset), 2)
	if offset < 8 || len(count) < 2 {
		d.lost = true
		return nil, region{}, 0
	}
	length := int64(d.order.Uint16(count)) * entrySize
	table = d.file.part(offset, 2+length+4)
	stored := d.bytes(table.from(2))
	if int64(len(stored)) < length {
		d.lost = true
		return nil, region{}, 0
	}
	if int64(len(stored)) == length+4 {
		next = int64(d.order.Uint32(stored[length:]))
	}
	for at := int64(0); at < length; at += entrySize {
		e := entry{stored: stored[at : at+entrySize]}
		e.tag, e.unit = d.order.Uint16(e.stored), typeSizes[d.order.Uint16(e.stored[2:])]
		size := e.unit * int64(d.order.Uint32(e.stored[4:]))
		if e.value, e.inline = table.part(2+at+8, size), size <= 4; !e.inline {
			e.value = d.file.part(int64(d.order.Uint32(e.stored[8:])), size)
		}
		if e.value.size() < size {
			d.lost = true
		} else if e.unit > 0 {
			entries = append(entries, e)
		}
	}
	return entries, table, next
}

func (d *directories) numbers(e entry) (numbers []int64) {
	for stored := d.bytes(e.value); len(stored) >= int(e.unit); stored = stored[e.unit:] {
		switch e.unit {
		case 2:
			numbers = append(numbers, int64(d.order.Uint16(stored)))
		case 4:
			numbers = append(numbers, int64(d.order.Uint32(stored)))
		default:
			return nil
		}
	}
	return numbers
}

func (d *directories) numbersOf(entries []entry, tag uint16) []int64 {
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.tag == tag }); i >= 0 {
		return d.numbers(entries[i])
	}
	return nil
}

// chain rewrites a directory, and those after it, with only the entries that may stay.
func (d *directories) chain(offset int64, interop bool) error {
	for offset != 0 && !d.seen[offset] {
		if d.seen[offset] = true; len(d.seen) > maxDirectories {
			return unsupported("the TIFF has too many directories")
		}
		entries, table, next := d.read(offset)
		if table.size() == 0 {
			return nil
		}
		rewritten := make([]byte, 2, table.size())
		for _, e := range entries {
			stays, err := d.sift(e, interop)
			if err != nil {
				return err
			}
			if stays {
				rewritten = append(rewritten, e.stored...)
			} else if !e.inline {
				d.blank(e.value)
			}
		}
		d.order.PutUint16(rewritten, uint16(len(rewritten)/entrySize))
		if interop {
			next = 0
		}
		if end := len(rewritten); end+4 <= cap(rewritten) {
			d.order.PutUint32(rewritten[end:end+4], uint32(next))
		}
		d.write(table.start, rewritten[:cap(rewritten)])
		if err := d.pixels(entries); err != nil {
			return err
		}
		offset = next
	}
	return nil
}

func (d *directories) sift(e entry, interop bool) (stays bool, err error) {
	switch {
	case interop:
		stays = e.tag <= 2
	case e.tag == tagGPS:
		for _, offset := range d.numbers(e) {
			d.erase(offset)
		}
		return false, nil
	case e.tag == tagEXIF, e.tag == tagSubImages, e.tag == tagInterop:
		for _, offset := range d.numbers(e) {
			if err := d.chain(offset, e.tag == tagInterop); err != nil {
				return false, err
			}
		}
		stays = true
	case e.tag == tagXMP:
		return !e.inline && d.xmp(e.value), nil
	case e.tag == tagMakerNote:
		if stays = d.raw || d.begins(e.value, "Apple iOS\x00"); stays { // Apple's has the HDR headroom and pairs a Live Photo
			err = d.nikonNote(e.value)
		}
	case e.tag == tagDNGPrivate:
		stays = d.raw && e.inline // Sony's pointer to its white balance, not a copy of a maker note
	case !slices.Contains(tellingTags, e.tag):
		stays = d.raw || slices.ContainsFunc(harmlessTags, func(r [2]uint16) bool { return e.tag >= r[0] && e.tag <= r[1] })
	}
	if stays && !e.inline {
		d.keep(e.value)
	}
	return stays, err
}

// erase blanks a directory and its values.
func (d *directories) erase(offset int64) {
	entries, table, _ := d.read(offset)
	d.blank(table)
	for _, e := range entries {
		d.blank(e.value)
	}
}

// pixels keeps an image's strips, tiles or JPEG. A lone one may be a JPEG with metadata of its own.
func (d *directories) pixels(entries []entry) error {
	for _, tags := range [][2]uint16{{tagStripOffsets, tagStripLengths}, {tagTileOffsets, tagTileLengths}, {tagJPEGOffset, tagJPEGLength}} {
		offsets, lengths := d.numbersOf(entries, tags[0]), d.numbersOf(entries, tags[1])
		if len(offsets) != len(lengths) && tags[0] != tagJPEGOffset {
			return unsupported("the TIFF doesn't say how long its strips are")
		}
		for i := range min(len(offsets), len(lengths)) {
			piece := d.file.part(offsets[i], lengths[i])
			switch {
			case len(offsets) == 1 && d.begins(piece, jpegStart):
				// A broken thumbnail is no reason to lose the orientation beside it.
				if !d.attempt(func(trial *plan) error { return trial.preview(piece) }) {
					if tags[0] != tagJPEGOffset {
						return unsupported("a JPEG inside the TIFF can't be read")
					}
					d.blank(piece)
				}
			case tags[0] != tagJPEGOffset:
				d.keep(piece)
			}
		}
	}
	return nil
}

// nikonNote blanks the place names in a Nikon maker note, and plans its preview.
func (p *plan) nikonNote(r region) error {
	if !p.begins(r, "Nikon\x00\x02") {
		return nil
	}
	d, first := p.directories(r.from(10))
	if d == nil {
		return unsupported("its maker note can't be read")
	}
	entries, _, _ := d.read(first)
	if d.lost {
		return errDamaged
	}
	for _, e := range entries {
		if e.tag == tagNikonLocation {
			d.blank(e.value)
		}
	}
	if offsets := d.numbersOf(entries, tagNikonPreview); len(offsets) > 0 {
		entries, _, _ = d.read(offsets[0])
		return d.pixels(entries)
	}
	return nil
}
