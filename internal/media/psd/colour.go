package psd

import (
	"encoding/binary"
	"math"
	"slices"
)

// sample returns one pixel of a stored row, in eight bits.
func sample(row []byte, x, depth int) byte {
	switch depth {
	case 1: // a set bit is black
		return (row[x/8]>>(7-x%8))&1 - 1
	case 32:
		return fromLight(float64(math.Float32frombits(binary.BigEndian.Uint32(row[4*x:]))))
	}
	return row[x*depth/8]
}

// fromLight turns linear light into sRGB. What is brighter than white is cut off.
func fromLight(light float64) byte {
	switch {
	case light >= 1:
		return 255
	case light > 0.0031308:
		return byte(255*(1.055*math.Pow(light, 1/2.4)-0.055) + 0.5)
	case light > 0:
		return byte(255*12.92*light + 0.5)
	}
	return 0
}

// labToRGB converts pixels in place from CIE Lab, whose white in Photoshop is D50, to sRGB.
func labToRGB(pixels []byte) {
	linear := func(t float64) float64 {
		const knee = 6.0 / 29
		if t > knee {
			return t * t * t
		}
		return 3 * knee * knee * (t - 4.0/29)
	}
	for pixel := range slices.Chunk(pixels, 3) {
		lightness := (float64(pixel[0])*100/255 + 16) / 116
		x := 0.96422 * linear(lightness+(float64(pixel[1])-128)/500)
		y := linear(lightness)
		z := 0.82521 * linear(lightness-(float64(pixel[2])-128)/200)
		pixel[0] = fromLight(3.1338561*x - 1.6168667*y - 0.4906146*z)
		pixel[1] = fromLight(-0.9787684*x + 1.9161415*y + 0.0334540*z)
		pixel[2] = fromLight(0.0719453*x - 0.2289914*y + 1.4052427*z)
	}
}
