package redact

import (
	"slices"

	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
	"albumen/internal/media/tiff"
)

const (
	tagJPEGOffset = 0x201
	tagJPEGLength = 0x202

	tagNikonPreview  = 0x11
	tagNikonLocation = 0x39

	maxDirectories = 1024
)

// harmlessTags are the ranges in which TIFF, EXIF and DNG describe the picture, its colour, the camera and the exposure.
var harmlessTags = [][2]uint16{
	{0xFE, 0x214}, {0x828D, 0x829D}, {0x8773, 0x8773}, {0x8822, 0x8835},
	{0x9000, 0x9217}, {0x9290, 0x9292}, {0xA000, 0xA500}, {0xC612, 0xCD4B},
}

// tellingTags go even from a RAW file: the caption, which its owner may have changed since, IPTC, Photoshop's resources,
// the user's comment, Windows' texts, a DNG's source file, and Content Credentials, which can repeat the position.
var tellingTags = []uint16{0x10E, tiff.TagIPTC, tiff.TagPhotoshop, 0x9286, 0x9C9B, 0x9C9C, 0x9C9E, 0x9C9F, 0xC68C, 0xCD41}

// errDamaged refuses a RAW file with a broken pointer. Such a file is kept but for what is blanked,
// so a position that no pointer leads to would stay.
var errDamaged = unsupported("the RAW file is damaged")

// directories is the plan of one TIFF structure.
type directories struct {
	*plan
	first   tiff.Directory
	raw     bool // decoding needs the maker's own tags, and whatever those point to
	seen    map[int64]bool
	damaged bool
}

// labelledEXIF plans a block of EXIF and any label before it, and reports whether it could be read.
func (p *plan) labelledEXIF(labelled span.Span) bool {
	block := tiff.WithoutLabel(labelled)
	return p.exif(labelled.Before(block), block)
}

// exif plans a block of EXIF, and reports whether it could be read. If so, the prefix stays too.
func (p *plan) exif(prefix, block span.Span) bool {
	return p.attempt(func(trial *plan) error {
		trial.keep(prefix)
		return trial.tiff(block, false)
	})
}

func (p *plan) tiff(file span.Span, raw bool) error {
	if !tiff.IsClassic(file) {
		return unsupported("it isn't a classic TIFF")
	}
	d := &directories{plan: p, first: tiff.Open(file), raw: raw, seen: map[int64]bool{}}
	if !d.first.Whole || !hasEntries(d.first) {
		return unsupported("the TIFF has no directory")
	}
	if raw {
		p.keep(file)
	}
	p.keep(file.Part(0, tiff.HeaderSize))
	if err := d.chain(d.first.Table.Start-file.Start, false); err != nil {
		return err
	}
	if raw && d.damaged {
		return errDamaged
	}
	return nil
}

func hasEntries(directory tiff.Directory) bool {
	for range directory.Entries() {
		return true
	}
	return false
}

// at returns the directory at an offset, or an empty one if it is cut short, and notes any damage.
func (d *directories) at(offset int64) tiff.Directory {
	directory := d.first.At(offset)
	d.damaged = d.damaged || !directory.Intact()
	if !directory.Whole {
		return tiff.Directory{}
	}
	return directory
}

// chain plans a directory and those after it. That of interoperability has tags of its own, and none after it.
func (d *directories) chain(offset int64, interop bool) error {
	for d.step() && offset != 0 && !d.seen[offset] {
		d.seen[offset] = true
		if len(d.seen) > maxDirectories {
			return unsupported("the TIFF has too many directories")
		}
		directory := d.at(offset)
		if interop {
			directory.Next = 0
		}
		if err := d.rewrite(directory, interop); err != nil {
			return err
		}
		if err := d.pixels(directory); err != nil {
			return err
		}
		offset = directory.Next
	}
	return nil
}

// rewrite writes a directory again with only the entries that may stay, and blanks the values of the others.
func (d *directories) rewrite(directory tiff.Directory, interop bool) error {
	table := d.buffer(directory.Table.Size())
	if len(table) == 0 {
		return nil
	}
	count, rest := uint16(0), table[2:]
	for e := range directory.Entries() {
		stays, err := d.sift(e, interop)
		if err != nil {
			return err
		}
		if stays {
			copy(rest, e.Stored)
			count, rest = count+1, rest[tiff.EntrySize:]
		} else if !e.Inline {
			d.blank(e.Value)
		}
	}
	directory.Order.PutUint16(table, count)
	if len(rest) >= 4 {
		directory.Order.PutUint32(rest, uint32(directory.Next))
	}
	d.write(directory.Table.Start, table)
	return nil
}

// sift plans what an entry points to, and reports whether the entry may stay.
func (d *directories) sift(e tiff.Entry, interop bool) (stays bool, err error) {
	switch {
	case interop:
		stays = e.Tag <= 2 // the name of the colour space, and a version
	case e.Tag == tiff.TagGPS:
		offsets := e.Offsets()
		for i := 0; i < offsets.Len() && d.step(); i++ {
			d.erase(d.at(offsets.At(i)))
		}
	case e.Tag == tiff.TagEXIF, e.Tag == tiff.TagSubImages, e.Tag == tiff.TagInterop:
		offsets := e.Offsets()
		for i := 0; i < offsets.Len() && err == nil; i++ {
			err = d.chain(offsets.At(i), e.Tag == tiff.TagInterop)
		}
		stays = true
	case e.Tag == tiff.TagXMP:
		return !e.Inline && d.xmp(e.Value), nil
	case e.Tag == tiff.TagMakerNote:
		stays = d.raw || e.Value.Begins(tiff.AppleLabel) // Apple's has the HDR headroom and pairs a Live Photo
		if stays {
			err = d.nikonNote(e.Value)
		}
	case e.Tag == tiff.TagDNGPrivate:
		stays = d.raw && e.Inline // a short one is Sony's pointer to its white balance, and a long one a copy of a maker note
	case !slices.Contains(tellingTags, e.Tag):
		stays = d.raw || slices.ContainsFunc(harmlessTags, func(r [2]uint16) bool { return e.Tag >= r[0] && e.Tag <= r[1] })
	}
	if stays && !e.Inline {
		d.keep(e.Value)
	}
	return stays, err
}

// erase blanks a directory and its values.
func (p *plan) erase(directory tiff.Directory) {
	p.blank(directory.Table)
	for e := range directory.Entries() {
		p.blank(e.Value)
	}
}

// pixels keeps an image's strips, tiles or JPEG. A lone strip or tile may be a JPEG with metadata of its own.
func (p *plan) pixels(image tiff.Directory) error {
	for _, tags := range [][2]uint16{
		{tiff.TagStripOffsets, tiff.TagStripLengths}, {tiff.TagTileOffsets, tiff.TagTileLengths}, {tagJPEGOffset, tagJPEGLength},
	} {
		offsets, lengths := image.Find(tags[0]).Offsets(), image.Find(tags[1]).Offsets()
		isThumbnail := tags[0] == tagJPEGOffset
		if offsets.Len() != lengths.Len() && !isThumbnail {
			return unsupported("the TIFF doesn't say how long its strips are")
		}
		for i := range min(offsets.Len(), lengths.Len()) {
			piece := image.File.Part(offsets.At(i), lengths.At(i))
			isJPEG := offsets.Len() == 1 && piece.Begins(jpeg.Signature)
			switch {
			case isJPEG && p.attempt(func(trial *plan) error { return trial.preview(piece) }):
			case isJPEG && isThumbnail: // a broken thumbnail is no reason to lose the orientation beside it
				p.blank(piece)
			case isJPEG:
				return unsupported("a JPEG inside the TIFF can't be read")
			case !isThumbnail:
				p.keep(piece)
			}
		}
	}
	return nil
}

// nikonNote blanks the place names in a Nikon maker note, and plans its preview.
func (p *plan) nikonNote(note span.Span) error {
	if !note.Begins("Nikon\x00\x02") {
		return nil
	}
	file := note.From(10)
	first := tiff.Open(file)
	if !tiff.IsClassic(file) || !first.Intact() {
		return errDamaged
	}
	for e := range first.Entries() {
		if e.Tag == tagNikonLocation {
			p.blank(e.Value)
		}
	}
	if offsets := first.Find(tagNikonPreview).Offsets(); offsets.Len() > 0 {
		return p.pixels(first.At(offsets.At(0)))
	}
	return nil
}
