package picture

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

const (
	profileHeader = 128
	// maxProfile keeps a profile from outweighing the picture. Those of cameras and screens are far smaller.
	maxProfile = 1 << 20
)

// usableProfile returns a profile if it is whole, fits the colour space, and isn't sRGB, which goes without saying.
func usableProfile(icc []byte, space string) []byte {
	if len(icc) <= profileHeader || string(icc[36:40]) != "acsp" || string(icc[16:20]) != space {
		return nil
	}
	length := int(binary.BigEndian.Uint32(icc))
	if length <= profileHeader || length > min(len(icc), maxProfile) {
		return nil
	}
	name := bytes.ReplaceAll(profileTag(icc, "desc"), []byte{0}, nil) // ASCII or UTF-16
	if bytes.Contains(name, []byte("sRGB IEC61966-2")) && !bytes.Contains(bytes.ToLower(name), []byte("linear")) ||
		bytes.Contains(name, []byte("sRGB v4 ICC")) {
		return nil
	}
	return icc[:length]
}

func profileTag(icc []byte, name string) []byte {
	const entrySize = 12
	for at := profileHeader + 4; at+entrySize <= min(len(icc), 2048); at += entrySize {
		start, length := int(binary.BigEndian.Uint32(icc[at+4:])), int(binary.BigEndian.Uint32(icc[at+8:]))
		if string(icc[at:at+4]) == name && start+length <= len(icc) {
			return icc[start : start+length]
		}
	}
	return nil
}

// profile returns one for primaries that are wider than those of sRGB.
func (c Colour) profile() []byte {
	switch c.Primaries {
	case primariesP3, primariesDCIP3:
		return DisplayP3()
	case primariesBT2020:
		return newProfile("BT.2020", srgbCurve(), [3][]float64{
			{0.67348, 0.27904, -0.00193}, {0.16566, 0.67534, 0.02998}, {0.12505, 0.04561, 0.79684},
		})
	}
	return nil
}

// DisplayP3 returns a profile of the colours that recent phones use.
func DisplayP3() []byte {
	return newProfile("Display P3", srgbCurve(), [3][]float64{
		{0.51512, 0.24120, -0.00105}, {0.29198, 0.69225, 0.04189}, {0.15710, 0.06657, 0.78407},
	})
}

// AdobeRGB returns a profile of the wide colours that cameras offer.
func AdobeRGB() []byte {
	curve := fixed("para\x00\x00\x00\x00\x00\x00\x00\x00", 563.0/256)
	return newProfile("Compatible with Adobe RGB (1998)", curve, [3][]float64{
		{0.60974, 0.31111, 0.01947}, {0.20528, 0.62567, 0.06087}, {0.14919, 0.06322, 0.74457},
	})
}

func srgbCurve() []byte {
	return fixed("para\x00\x00\x00\x00\x00\x03\x00\x00", 2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)
}

// fixed appends numbers with 16 binary places to a prefix.
func fixed(prefix string, numbers ...float64) []byte {
	data := []byte(prefix)
	for _, number := range numbers {
		data = binary.BigEndian.AppendUint32(data, uint32(int32(math.Round(number*65536))))
	}
	return data
}

// newProfile writes an ICC 4 display profile from a tone curve and the XYZ of red, green and blue under D50.
func newProfile(name string, curve []byte, primaries [3][]float64) []byte {
	const xyz = "XYZ \x00\x00\x00\x00"
	d50 := []float64{0.9642, 1, 0.8249}
	be := binary.BigEndian
	text := func(ascii string) []byte {
		data := be.AppendUint32([]byte("mluc\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x0cenUS"), uint32(2*len(ascii)))
		data = be.AppendUint32(data, 28)
		for _, letter := range []byte(ascii) {
			data = append(data, 0, letter)
		}
		return data
	}
	tags := []struct {
		name string
		data []byte
	}{
		{"desc", text(name)}, {"cprt", text("CC0")}, {"wtpt", fixed(xyz, d50...)},
		{"rXYZ", fixed(xyz, primaries[0]...)}, {"gXYZ", fixed(xyz, primaries[1]...)}, {"bXYZ", fixed(xyz, primaries[2]...)},
		{"rTRC", curve}, {"gTRC", curve}, {"bTRC", curve},
	}
	head := make([]byte, profileHeader)
	copy(head[8:], "\x04\x00\x00\x00mntrRGB XYZ \x07\xe4\x00\x01\x00\x01\x00\x00\x00\x00\x00\x00acsp")
	copy(head[68:], fixed("", d50...))
	head = be.AppendUint32(head, uint32(len(tags)))
	start := len(head) + 12*len(tags)
	var body []byte
	for _, tag := range tags {
		head = be.AppendUint32(be.AppendUint32(append(head, tag.name...), uint32(start+len(body))), uint32(len(tag.data)))
		body = append(append(body, tag.data...), make([]byte, -len(tag.data)&3)...)
	}
	be.PutUint32(head, uint32(start+len(body)))
	return slices.Concat(head, body)
}
