package picture

import (
	"image"
	"math"

	"github.com/disintegration/imaging"
)

// placeholderEdge gives several pixels to each wave that a ThumbHash keeps.
const placeholderEdge = 32

// Placeholder returns the ThumbHash (evanw.github.io/thumbhash) of a picture in JPEG's colours: at most 24 bytes.
func (p Picture) Placeholder() []byte {
	size := p.Size()
	small := imaging.Clone(p.Fitted(Size{placeholderEdge, placeholderEdge}, Turn{}).Image())
	var light, yellowBlue, redGreen [placeholderEdge * placeholderEdge]float64
	for i := range light {
		r, g, b := float64(small.Pix[4*i])/255, float64(small.Pix[4*i+1])/255, float64(small.Pix[4*i+2])/255
		light[i], yellowBlue[i], redGreen[i] = (r+g+b)/3, (r+g)/2-b, r-g
	}
	waves := size.Scaled(7 / float64(size.Long()))
	l := transform(light[:], max(waves.Width, 3), max(waves.Height, 3))
	yb, rg := transform(yellowBlue[:], 3, 3), transform(redGreen[:], 3, 3)

	round := func(x float64) uint64 { return uint64(math.Round(x)) }
	header := round(63*l.mean) | round(31.5+31.5*yb.mean)<<6 | round(31.5+31.5*rg.mean)<<12 | round(31*l.scale)<<18 |
		uint64(waves.Short())<<24 | round(63*yb.scale)<<27 | round(63*rg.scale)<<33
	if size.Width > size.Height {
		header |= 1 << 39
	}
	hash := []byte{byte(header), byte(header >> 8), byte(header >> 16), byte(header >> 24), byte(header >> 32)}
	nibbles := 0
	for _, channel := range []spectrum{l, yb, rg} {
		for _, amplitude := range channel.waves {
			if nibbles%2 == 0 {
				hash = append(hash, 0)
			}
			hash[len(hash)-1] |= byte(round(7.5+7.5*amplitude/max(channel.scale, 1e-9))) << (nibbles % 2 * 4)
			nibbles++
		}
	}
	return hash
}

// spectrum is the low corner of a channel's cosine transform.
type spectrum struct {
	mean, scale float64 // the scale is the largest amplitude
	waves       []float64
}

func transform(channel []float64, across, down int) (s spectrum) {
	var cosines [7][placeholderEdge]float64
	for frequency := range max(across, down) {
		for i := range placeholderEdge {
			cosines[frequency][i] = math.Cos(math.Pi / placeholderEdge * float64(frequency) * (float64(i) + 0.5))
		}
	}
	for v := range down {
		for u := 0; u*down < across*(down-v); u++ {
			amplitude := 0.0
			for i, value := range channel {
				amplitude += value * cosines[u][i%placeholderEdge] * cosines[v][i/placeholderEdge]
			}
			amplitude /= float64(len(channel))
			if u == 0 && v == 0 {
				s.mean = amplitude
				continue
			}
			s.waves, s.scale = append(s.waves, amplitude), max(s.scale, math.Abs(amplitude))
		}
	}
	return s
}

// Image views a picture that is grey or 4:2:0 as one of the standard library's.
func (p Picture) Image() image.Image {
	y := p.Planes[0]
	bounds := image.Rect(0, 0, y.Width, y.Height)
	if len(p.Planes) == 1 {
		return &image.Gray{Pix: y.Pix, Stride: y.Stride, Rect: bounds}
	}
	return &image.YCbCr{
		Y: y.Pix, Cb: p.Planes[1].Pix, Cr: p.Planes[2].Pix, YStride: y.Stride, CStride: p.Planes[1].Stride,
		SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: bounds,
	}
}
