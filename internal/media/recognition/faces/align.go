package faces

import (
	"image"
	"math"
	"math/cmplx"

	"albumen/internal/media/picture"
	"albumen/internal/media/recognition/pixels"
)

// SFace was trained on squares of alignedEdge pixels, with the landmarks at these places.
var template = [5]pixels.Point{38.2946 + 51.6963i, 73.5318 + 51.5014i, 56.0252 + 71.7366i, 41.5493 + 92.3655i, 70.7299 + 92.2041i}

const alignedEdge = 112

// aligned returns the window that brings the landmarks nearest to the template, by least squares.
func (s sighting) aligned() pixels.Window {
	from, to := mean(template), mean(s.landmarks)
	var agreement, spread complex128
	for i, point := range template {
		agreement += cmplx.Conj(point-from) * (s.landmarks[i] - to)
		spread += cmplx.Conj(point-from) * (point - from)
	}
	step := agreement / spread
	return pixels.Window{Corner: to - from*step, Step: step, Size: picture.Size{Width: alignedEdge, Height: alignedEdge}}
}

func mean(points [5]pixels.Point) (sum pixels.Point) {
	for _, point := range points {
		sum += point
	}
	return sum / 5
}

// turn is how far the nose is from the face's middle line, in distances between the eyes. It is 0 from the front, and
// passes 0.5 where the nose reaches one eye.
func (s sighting) turn() float64 {
	eyes, mouth := (s.landmarks[0]+s.landmarks[1])/2, (s.landmarks[3]+s.landmarks[4])/2
	down := (mouth - eyes) / complex(cmplx.Abs(mouth-eyes), 0)
	return math.Abs(imag((s.landmarks[2]-eyes)/down)) / cmplx.Abs(s.landmarks[1]-s.landmarks[0])
}

// sharpness compares the fine detail between the eyes and the mouth with the coarse, so that light and contrast don't count.
func sharpness(face *image.Gray) float64 {
	const noise = 500_000 // the coarse detail of a blank wall, which would otherwise seem sharp
	detail := func(reach int) (energy float64) {
		for y := 40; y < 100; y++ {
			for x := 28; x < 84; x++ {
				at, below := face.PixOffset(x, y), reach*face.Stride
				around := int(face.Pix[at-reach]) + int(face.Pix[at+reach]) + int(face.Pix[at-below]) + int(face.Pix[at+below])
				difference := float64(4*int(face.Pix[at]) - around)
				energy += difference * difference
			}
		}
		return energy
	}
	return math.Sqrt(detail(2) / (detail(6) + noise))
}
