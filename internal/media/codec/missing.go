package codec

// #include "ffmpeg.h"
// #include "vips.h"
import "C"

import (
	"errors"
	"slices"
)

// MissingError names a library that isn't installed in the version that this program was built for, or a part of one.
type MissingError string

func (e MissingError) Error() string { return string(e) + " is not installed" }

// optionalCodecs are those that some systems build FFmpeg without.
var optionalCodecs = map[Compression]MissingError{HEVC: "FFmpeg's HEVC decoder", AVC: "FFmpeg's H.264 decoder", AV1: "FFmpeg's AV1 decoder"}

// Missing loads every library, and names what isn't installed, in a stable order.
func Missing() (names []string) {
	needs := []error{needDecoders(), needContainers(), needLibRaw()}
	for compression := range optionalCodecs {
		needs = append(needs, needCodec(compression))
	}
	for _, loader := range []string{"png", "webp", "gif", "tiff", "jxl", "jp2k", "jpeg"} {
		needs = append(needs, needLoader(loader))
	}
	for _, err := range needs {
		if missing, ok := errors.AsType[MissingError](err); ok {
			names = append(names, string(missing))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func needCodec(compression Compression) error {
	if err := needDecoders(); err != nil {
		return err
	}
	if missing, optional := optionalCodecs[compression]; optional && C.has_decoder(uint32(compression)) == 0 {
		return missing
	}
	return nil
}

func needLoader(loader string) error {
	if err := needVips(); err != nil {
		return err
	}
	if C.has_loader(cString(loader+"load_buffer")) == 0 {
		return MissingError("libvips's " + loader + " loader")
	}
	return nil
}
