package decode

import (
	"slices"
	"time"

	"albumen/internal/media/bmff"
	"albumen/internal/media/codec"
	"albumen/internal/media/meta"
	"albumen/internal/media/picture"
)

const (
	// A frame makes a poster if this share of it is brighter than nearBlack.
	litEnough = 0.1
	nearBlack = 40
	// searchPixels bounds what is decoded in search of a poster: some 700 frames of HD.
	searchPixels = 1_500_000_000
	avchdHead    = 256 << 10
	asfHead      = 64 << 10
)

func (f *file) decodeVideo() (picture.Picture, error) {
	fastStart := false
	switch f.format.Demuxer {
	case "mov":
		var lacking int64
		var indexed bool
		fastStart, indexed, lacking = layout(bmff.File(f.source))
		if !indexed || float64(lacking) > forgivenShare*float64(f.source.Size()) {
			return picture.Picture{}, f.cutShort()
		}
		if lacking > 0 {
			f.Warning = meta.EndsEarly
		}
		f.AddBoxes(bmff.File(f.source))
	case "mpegts":
		f.AddAVCHD(bmff.File(f.source).Head(avchdHead))
	case "asf":
		f.AddASF(bmff.File(f.source).Head(asfHead))
	}
	video, err := codec.OpenVideo(f.source, f.format.Demuxer)
	if err != nil && f.Warning == meta.EndsEarly && f.isOfTheData(err) {
		return picture.Picture{}, f.cutShort()
	}
	if err != nil {
		return picture.Picture{}, err
	}
	defer video.Close()
	f.AddVideoTags(f.format, video.Tags)
	f.Duration = video.Duration()
	f.Playback = meta.PlayCopy
	if video.Colour == picture.DolbyVision5 {
		f.Warning = meta.DolbyVision5
	}
	// With a warning, a browser would take the original, and then stop at its end or show it in purple.
	if f.Warning == "" {
		f.Codecs = webCodecs(f.format, video)
	}
	if f.Warning == "" && playsAsItIs(f.format, video, fastStart) {
		f.Playback = meta.PlayOriginal
	}
	if f.format.Demuxer == "mov" && f.Duration <= meta.LongestMotion {
		f.NoteClip(bmff.File(f.source))
	}
	if err := f.measured(video.Size, video.Turn); err != nil {
		return picture.Picture{}, err
	}
	best, err := poster(video, f.Duration)
	f.makeDo(video.Err())
	return best, err
}

// layout reports whether an MP4's index comes before its data, whether it has one, and how many bytes the two lack.
func layout(file bmff.Box) (fastStart, indexed bool, lacking int64) {
	index, data := file.Find("moov"), file.Find("mdat")
	return index.End < data.End, index.Type != "", index.Lacks() + data.Lacks()
}

func playsAsItIs(format meta.Format, video *codec.Video, fastStart bool) bool {
	if format.Name == "WebM" {
		return video.Plain && !video.Colour.HDR() && slices.Contains([]string{"vp8", "vp9"}, video.Picture.Codec) &&
			slices.Contains([]string{"", "opus", "vorbis"}, video.Sound.Codec)
	}
	// Not every browser takes a file that is served as 3GP.
	return fastStart && format.Name != "3GP" && browsersShow(video) && browsersSound(video)
}

// webCodecs lists a video's codecs for a browser to judge. It is empty if none could show the picture properly.
func webCodecs(format meta.Format, video *codec.Video) string {
	picture := video.WebName()
	if picture == "" || video.Interlaced || video.Picture.Codec == "h264" && !canCopyPicture(format, video) {
		return ""
	}
	switch sound := video.Sound.Codec; sound {
	case "":
		return picture
	case "aac":
		return picture + ",mp4a.40.2"
	case "ac3":
		return picture + ",ac-3"
	case "eac3":
		return picture + ",ec-3"
	default: // Browsers share FFmpeg's names of the other sound that they play, and refuse a name that they don't know.
		return picture + "," + sound
	}
}

func browsersShow(video *codec.Video) bool {
	return video.Picture.Codec == "h264" && video.Plain && !video.Colour.HDR()
}

func browsersSound(video *codec.Video) bool {
	return video.Sound.Codec == "" || video.Sound.Codec == "aac"
}

// poster returns the first frame, or if that is black, the first of some later ones that isn't, or else the least dark.
func poster(video *codec.Video, duration time.Duration) (picture.Picture, error) {
	best, err := video.Frame()
	if err != nil {
		return picture.Picture{}, err
	}
	mostLit := lit(best)
	stops := []time.Duration{time.Second, 3 * time.Second, duration / 10, duration / 4, duration / 2, duration * 3 / 4, duration * 9 / 10}
	slices.Sort(stops)
	frames := searchPixels / (video.Size.Width * video.Size.Height)
	var seen time.Duration
	for _, stop := range stops {
		if mostLit >= litEnough {
			break
		}
		if stop <= seen || duration > 0 && stop >= duration {
			continue
		}
		// Past its last key frame, a transport stream can only be reached from the start.
		found := video.Seek(stop) || video.Seek(-time.Second)
		if found && video.Time() <= seen { // no new key frame, so the way leads through every frame
			for ; found && video.Time() < stop && frames > 0; frames-- {
				found = video.Next()
			}
		}
		if !found {
			continue
		}
		seen = video.Time()
		if frame, err := video.Frame(); err == nil && lit(frame) > mostLit {
			best, mostLit = frame, lit(frame)
		}
	}
	return best, nil
}

// lit returns the share of a picture that isn't near black.
func lit(p picture.Picture) float64 {
	luma := p.Planes[0]
	bright, all := 0, 0
	for y := 0; y < luma.Height; y += 4 {
		for x, row := 0, luma.Row(y); x < len(row); x += 4 {
			all++
			if row[x] > nearBlack {
				bright++
			}
		}
	}
	return float64(bright) / float64(all)
}
