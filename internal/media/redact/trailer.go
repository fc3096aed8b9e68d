package redact

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// maxCandidates bounds how many pictures and clips are tried in one trailer. The rest of it stays blank.
const maxCandidates = 64

// trailer keeps the further pictures (a gain map, a depth map) and the clip that follow a still, and nothing between them.
func (p *plan) trailer(r region) {
	p.samsungIndex(r)
	for range maxCandidates {
		at, isClip := p.nextEmbedded(r)
		if r.start = at; r.size() == 0 {
			return
		}
		var end int64
		kept := p.attempt(func(trial *plan) (err error) {
			if !isClip {
				end, err = trial.jpeg(r, true)
				return err
			}
			end = trial.endOfClip(r)
			return trial.bmff(region{r.start, end})
		})
		if r = r.from(5); kept {
			r.start = max(r.start, end)
		}
	}
}

// nextEmbedded returns where the next JPEG or MP4 may start, or the region's end.
func (p *plan) nextEmbedded(r region) (at int64, isClip bool) {
	const overlap = 8
	for ; r.size() > overlap && p.failure == nil; r = r.from(pageSize - overlap) {
		data := p.head(r, pageSize)
		if len(data) < overlap {
			break
		}
		picture, clip := bytes.Index(data, []byte(jpegStart)), bytes.Index(data[4:], []byte("ftyp"))
		switch {
		case clip >= 0 && (picture < 0 || clip < picture):
			return r.start + int64(clip), true
		case picture >= 0:
			return r.start + int64(picture), false
		}
	}
	return r.end, false
}

// endOfClip is after the last of the boxes that a clip is known to have.
func (p *plan) endOfClip(r region) int64 {
	end := r.start
	for b := range p.boxes(r) {
		if !slices.Contains([]string{"ftyp", "moov", "mdat", "free", "wide", "skip", "uuid", "meta", "moof", "sidx"}, b.kind) || (b.kind == "ftyp" && end > r.start) {
			break
		}
		end = b.whole.end
	}
	return end
}

// samsungBlocks hold nothing but playback settings. Another holds the country's mobile network code.
var samsungBlocks = []string{"SlowMotion_Data", "Super_SlowMotion_Data", "MotionPhoto_Version", "MotionPhoto_AutoPlay", "Color_Display_P3"}

// samsungIndex keeps the index at the end of a Samsung file, and the names of its blocks, by which galleries find the clip.
func (p *plan) samsungIndex(r region) {
	const entrySize, maxName = 12, 64
	number := func(bytes []byte) int64 { return int64(binary.LittleEndian.Uint32(bytes)) }
	tail := p.head(r.from(r.size()-8), 8)
	if len(tail) < 8 || string(tail[4:]) != "SEFT" {
		return
	}
	index := r.from(r.size() - 8 - number(tail))
	table := p.head(index, pageSize)
	if len(table) < 20 || string(table[:4]) != "SEFH" || number(table[8:]) != int64(len(table)-20)/entrySize {
		return
	}
	p.keep(index.part(0, int64(len(table))))
	for entry := table[12 : len(table)-8]; len(entry) >= entrySize; entry = entry[entrySize:] {
		block := r.part(index.start-r.start-number(entry[4:]), number(entry[8:]))
		head := p.head(block, 8+maxName)
		if len(head) < 8 || number(head[4:]) > int64(len(head)-8) {
			continue
		}
		name := string(head[8 : 8+number(head[4:])])
		contents := block.from(int64(8 + len(name)))
		p.keep(region{block.start, contents.start})
		// In a HEIC the clip's block is a short pointer.
		if slices.Contains(samsungBlocks, name) || (name == "MotionPhoto_Data" && contents.size() <= 16) {
			p.keep(contents)
		}
	}
}
