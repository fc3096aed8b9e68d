package picture

import (
	"fmt"
	"io"
	"math"
)

const (
	// referenceWhite is the brightness that counts as white, in cd/m². Broadcasters put paper at 203, and phones higher.
	referenceWhite = 270
	// knee is the share of white below which light is left alone. What is brighter is squeezed into the rest.
	knee = 0.5

	signalSteps = 1024
	lightSteps  = 4096
)

// toneMapper turns HDR signals into sRGB.
type toneMapper struct {
	light [signalSteps + 1]float32 // by signal, in units of reference white
	gain  [signalSteps + 1]float32 // by the strongest of the three signals, so that hues stay
	gamut [3][3]float32
	srgb  [lightSteps + 1]float32 // by light, from 0 to 255
}

func (c Colour) toneMapper() *toneMapper {
	t := &toneMapper{gamut: [3][3]float32{{1.6605, -0.5876, -0.0728}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1187}}}
	switch c.Primaries {
	case primariesP3, primariesDCIP3:
		t.gamut = [3][3]float32{{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0983}}
	case primariesBT709:
		t.gamut = [3][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	}
	if c.Matrix == MatrixIPT {
		t.gamut = [3][3]float32{{5.8014, -4.9603, 0.1589}, {-1.2185, 2.4184, -0.1999}, {0.0104, -0.2267, 1.2163}}
	}
	for i := range t.light {
		signal := float64(i) / signalSteps
		light, gain := pqNits(signal)/referenceWhite, 1.0
		if c.Transfer == transferHLG {
			scene := hlgScene(signal)
			light, gain = scene*1000/referenceWhite, math.Pow(scene, 0.2) // a display of 1000 cd/m²
		}
		if shown := light * gain; shown > knee {
			excess := (shown - knee) / (1 - knee)
			gain *= (knee + (1-knee)*excess/(1+excess)) / shown
		}
		t.light[i], t.gain[i] = float32(light), float32(gain)
	}
	for i := range t.srgb {
		light := float64(i) / lightSteps
		if light <= 0.0031308 {
			t.srgb[i] = float32(255 * 12.92 * light)
		} else {
			t.srgb[i] = float32(255 * (1.055*math.Pow(light, 1/2.4) - 0.055))
		}
	}
	return t
}

// pqNits is the display function of SMPTE ST 2084.
func pqNits(signal float64) float64 {
	power := math.Pow(signal, 1/78.84375)
	return 10000 * math.Pow(max(power-0.8359375, 0)/(18.8515625-18.6875*power), 1/0.1593017578125)
}

// hlgScene undoes the camera function of ARIB STD-B67.
func hlgScene(signal float64) float64 {
	if signal <= 0.5 {
		return signal * signal / 3
	}
	return (math.Exp((signal-0.55991073)/0.17883277) + 0.28466892) / 12
}

func step(value float32, steps int32) int32 {
	return min(max(int32(value*float32(steps)+0.5), 0), steps)
}

// apply takes signals from 0 to 1 and returns sRGB from 0 to 255.
func (t *toneMapper) apply(red, green, blue float32) (r, g, b float32) {
	ri, gi, bi := step(red, signalSteps), step(green, signalSteps), step(blue, signalSteps)
	gain := t.gain[max(ri, gi, bi)]
	r, g, b = t.light[ri]*gain, t.light[gi]*gain, t.light[bi]*gain
	m := &t.gamut
	return t.srgb[step(m[0][0]*r+m[0][1]*g+m[0][2]*b, lightSteps)],
		t.srgb[step(m[1][0]*r+m[1][1]*g+m[1][2]*b, lightSteps)],
		t.srgb[step(m[2][0]*r+m[2][1]*g+m[2][2]*b, lightSteps)]
}

// toneMap converts 4:2:0 planes in place.
func (c Colour) toneMap(planes []Plane) {
	mapper := c.toneMapper()
	black, lumaScale, chromaScale := c.levels()
	perLuma := float32(lumaScale / 255)
	luma := planes[0]
	luma.repeatOddEdges()
	for y := range planes[1].Height {
		cb, cr := planes[1].Row(y), planes[2].Row(y)
		for x := range cb {
			red, green, blue := c.toRGB(0, (float64(cb[x])-128)*chromaScale/255, (float64(cr[x])-128)*chromaScale/255)
			var blueSum, redSum float32
			corner := 2*y*luma.Stride + 2*x
			for _, at := range [4]int{corner, corner + 1, corner + luma.Stride, corner + luma.Stride + 1} {
				grey := float32(int(luma.Pix[at])-black) * perLuma
				r, g, b := mapper.apply(grey+float32(red), grey+float32(green), grey+float32(blue))
				grey = 0.299*r + 0.587*g + 0.114*b
				luma.Pix[at] = toByte(grey)
				blueSum, redSum = blueSum+b-grey, redSum+r-grey
			}
			cb[x], cr[x] = toByte(128+blueSum/(4*1.772)), toByte(128+redSum/(4*1.402))
		}
	}
}

// WriteCube writes the tone mapping as a table in the .cube format, so that a film gets the colours of its poster.
func (c Colour) WriteCube(w io.Writer) error {
	const points = 33
	mapper := c.toneMapper()
	text := fmt.Appendf(nil, "LUT_3D_SIZE %d\n", points)
	signal := func(i int) float32 { return float32(i%points) / (points - 1) }
	for i := range points * points * points {
		r, g, b := mapper.apply(c.fromFFmpeg(signal(i), signal(i/points), signal(i/points/points)))
		text = fmt.Appendf(text, "%.4f %.4f %.4f\n", r/255, g/255, b/255)
	}
	_, err := w.Write(text)
	return err
}

// fromFFmpeg returns the signals that a table's entry stands for. FFmpeg doesn't know IPT, and converts it as if it were BT.2020.
func (c Colour) fromFFmpeg(r, g, b float32) (red, green, blue float32) {
	if c.Matrix != MatrixIPT {
		return r, g, b
	}
	redWeight, blueWeight := c.weights()
	y := redWeight*float64(r) + (1-redWeight-blueWeight)*float64(g) + blueWeight*float64(b)
	long, medium, short := c.toRGB(y, (float64(b)-y)/(2*(1-blueWeight)), (float64(r)-y)/(2*(1-redWeight)))
	return float32(long), float32(medium), float32(short)
}
