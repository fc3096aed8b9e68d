// Package recognition says what the models find in a picture. The networks are in the packages below it, so that
// whatever only stores or compares their results needs none of them.
package recognition

import "math"

// Task is one thing that can be recognised. Each has its own models and its own stage.
type Task string

// The tasks. Their names are those of their stages, so they never change.
const (
	Content Task = "content"
	Faces   Task = "faces"
	Text    Task = "text"
)

// The lengths of the vectors.
const (
	ContentDimensions = 768
	FaceDimensions    = 128
)

// Vector has the length 1, so the dot product of two is their cosine.
type Vector []float32

// Unit scales values to the length 1, in place.
func Unit(values []float32) Vector {
	var squares float64
	for _, value := range values {
		squares += float64(value) * float64(value)
	}
	length := float32(math.Sqrt(squares))
	for i := range values {
		values[i] /= length
	}
	return values
}

// Box is a part of a picture, in fractions of its width and height from the top left corner.
type Box struct {
	X, Y, Width, Height float32
}

// Face is a face that was found.
type Face struct {
	Box    Box
	Vector Vector
	Clear  bool // it is large, sharp and frontal enough to begin a person or to stand for one
}

// Line is a line of text that was read.
type Line struct {
	Box  Box
	Text string
}

// Result has what was found for the tasks that were asked for.
type Result struct {
	Content Vector
	Faces   []Face
	Lines   []Line // in reading order
}
