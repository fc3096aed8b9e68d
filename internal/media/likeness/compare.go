package likeness

import "math"

// Verdict is how alike two pictures are.
type Verdict int

// The verdicts. Each includes those before it.
const (
	Different Verdict = iota
	Alike             // a person should look
	Same              // no cell differs by more than resizing and recompressing explain
)

// The limits were set on photos and their copies in other sizes, qualities and formats. Brightness runs from 0 to 255.
const (
	// Below this root mean square of the steps between neighbouring cells, a picture is blank and resembles too many others.
	leastDetail = 1.0
	// How large the steps of two pictures' difference may be, as a share of the pictures' own steps.
	alikeSteps, sameSteps = 0.35, 0.07
	// How much the worst cell may differ.
	alikeLight, sameLight   = 48, 6
	alikeColour, sameColour = 16, 5

	darkest        = 40 // mean brightness, below which two scenes may differ where nothing can be seen
	mostBackground = 45 // percent, above which a picture may be a text
	mostWriting    = 5  // patches, as many as branches or railings may seem to have
)

// Compare also tries the quarter turns, since a copy that has lost its metadata may lie on its side.
func Compare(a, b *Fingerprint) Verdict {
	verdict, _ := align(a, b)
	if a.isPlain() || b.isPlain() {
		return min(verdict, Alike)
	}
	return verdict
}

// Turn says by how many degrees clockwise a copy must be turned to look like a picture.
func Turn(picture, other *Fingerprint) int {
	_, turns := align(picture, other)
	return 90 * turns
}

func align(a, b *Fingerprint) (verdict Verdict, turns int) {
	for turns := range 4 {
		if sameShape(a, b) {
			if verdict := differenceOf(a, b).verdict(); verdict != Different {
				return verdict, turns
			}
		}
		b = b.turned()
	}
	return Different, 0
}

// Gap is by how much the brightness of the worst cell differs, with no turn.
func Gap(a, b *Fingerprint) int { return worst(a.Light[:], b.Light[:]) }

// isPlain reports whether what tells this picture from another may be too small or too dim for the grid.
func (f *Fingerprint) isPlain() bool {
	sum := 0
	for _, value := range f.Light {
		sum += int(value)
	}
	return f.Background > mostBackground || f.Writing > mostWriting || sum < darkest*len(f.Light)
}

// IsBlank reports whether a picture shows too little to be compared at all.
func (f *Fingerprint) IsBlank() bool {
	own, _ := steps(f, f)
	return own < leastDetail
}

// sameShape allows for the rounding of a small copy's edges.
func sameShape(a, b *Fingerprint) bool {
	first, second := int(a.Width)*int(b.Height), int(b.Width)*int(a.Height)
	return 50*abs(first-second) <= first
}

type difference struct {
	steps         float64 // as a share of the pictures' own
	light, colour int     // in the worst cell
}

func differenceOf(a, b *Fingerprint) difference {
	d := difference{light: Gap(a, b), colour: max(worst(a.Blue[:], b.Blue[:]), worst(a.Red[:], b.Red[:]))}
	if d.light <= alikeLight {
		own, between := steps(a, b)
		d.steps = between / max(own, leastDetail)
	}
	return d
}

func (d difference) verdict() Verdict {
	switch {
	case d.steps <= sameSteps && d.light <= sameLight && d.colour <= sameColour:
		return Same
	case d.steps <= alikeSteps && d.light <= alikeLight && d.colour <= alikeColour:
		return Alike
	default:
		return Different
	}
}

func worst(a, b []byte) (most int) {
	for i := range a {
		most = max(most, abs(int(a[i])-int(b[i])))
	}
	return most
}

// steps is the root mean square of the steps between neighbouring cells, in the mean of two pictures and in their difference.
// Unlike the cells themselves, steps say nothing of the overall brightness, which two dark or two white pictures have in common.
func steps(a, b *Fingerprint) (ofMean, ofDifference float64) {
	var sums, differences int
	for y := range edge - 1 {
		for x := range edge - 1 {
			at := y*edge + x
			acrossA, downA := int(a.Light[at+1])-int(a.Light[at]), int(a.Light[at+edge])-int(a.Light[at])
			acrossB, downB := int(b.Light[at+1])-int(b.Light[at]), int(b.Light[at+edge])-int(b.Light[at])
			sums += square(acrossA+acrossB) + square(downA+downB)
			differences += square(acrossA-acrossB) + square(downA-downB)
		}
	}
	const count = 2 * (edge - 1) * (edge - 1)
	return math.Sqrt(float64(sums)/count) / 2, math.Sqrt(float64(differences) / count)
}

func square(n int) int { return n * n }

// turned returns the fingerprint of the picture after a quarter turn clockwise.
func (f *Fingerprint) turned() *Fingerprint {
	turn := func(to, from []byte, cells int) {
		for y := range cells {
			for x := range cells {
				to[x*cells+cells-1-y] = from[y*cells+x]
			}
		}
	}
	t := &Fingerprint{Width: f.Height, Height: f.Width, Background: f.Background, Writing: f.Writing}
	turn(t.Light[:], f.Light[:], edge)
	turn(t.Blue[:], f.Blue[:], colourEdge)
	turn(t.Red[:], f.Red[:], colourEdge)
	return t
}
