package meta

import (
	"io"

	"albumen/internal/media/bmff"
	"albumen/internal/media/heif"
	"albumen/internal/media/jpeg"
	"albumen/internal/media/span"
)

// Glance reads the tags that cameras' formats keep near a file's start. It decodes nothing and may miss much,
// so it serves to order files and to tell them apart before their turn in the pipeline.
func Glance(source io.ReaderAt, size int64) Metadata {
	const headBytes = 128 << 10
	file := span.OfReader(io.NewSectionReader(source, 0, size))
	var facts Facts
	switch Sniff(file.Head(SniffLength)).Family {
	case FamilyJPEG:
		facts.AddJPEG(jpeg.ReadHeader(file.Head(headBytes)))
	case FamilyTIFF, FamilyRAW:
		facts.AddEXIF(file.Head(headBytes))
	case FamilyHEIF:
		facts.addItems(heif.IndexOf(bmff.Root(file).Find("meta"), file))
	}
	return facts.Metadata
}

func (f *Facts) addItems(index heif.Index) {
	extents, _ := index.Extents()
	for item := range index.Items() {
		if item.Kind == "Exif" && len(extents[item.ID]) > 0 {
			_, block := heif.SplitEXIF(extents[item.ID][0])
			f.AddEXIF(block.Head(maxBlock))
			return
		}
	}
}
