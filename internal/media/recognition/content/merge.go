package content

import "albumen/internal/media/onnx/graph"

// merged is how many of a picture's 196 tokens each layer does away with. This saves a third of the time, and costs
// about 0.01 of mean average precision. Shrinking the picture to save as much costs more.
var merged = [layers]int64{2: 48, 3: 32, 9: 16, 10: 32}

// merge joins the tokens that are most alike, such as those of a clear sky, so that the later layers have fewer to work on.
// It is the method of "Token Merging: Your ViT but Faster" (Bolya and others, 2023).
// The sizes say how many patches each token stands for.
func (b *builder) merge(x, sizes, keys value, tokens, count int64) (fewer, theirSizes value) {
	var evens, odds []int64
	for i := range tokens {
		if i%2 == 0 {
			evens = append(evens, i)
		} else {
			odds = append(odds, i)
		}
	}
	givers, takers := b.integers(evens...), b.integers(odds...)

	// Each even token finds the odd one that is most like it, and those with the best matches join them.
	traits := b.op("LpNormalization", b.reshape(keys, tokens, width))
	likeness := b.op("MatMul", b.op("Gather", traits, givers), b.transpose(b.op("Gather", traits, takers), 1, 0))
	matches := b.opWith("ArgMax", []value{likeness}, graph.Int("axis", 1))
	best := b.opWith("ReduceMax", []value{likeness, b.integers(1)}, graph.Int("keepdims", 0))
	ranked := b.opOfMany(2, "TopK", []value{best, b.integers(int64(len(evens)))})[1]
	joining := b.op("Slice", ranked, b.integers(0), b.integers(count))
	staying := b.op("Slice", ranked, b.integers(count), b.integers(tokens))

	adding := &graph.Attribute{Name: "reduction", Type: graph.Attribute_STRING, S: []byte("add")}
	join := func(rows value) value {
		given := b.op("Gather", rows, b.op("Gather", givers, joining))
		taken := b.opWith("ScatterND", []value{b.op("Gather", rows, takers), b.op("Gather", matches, joining), given}, adding)
		return b.opWith("Concat", []value{b.op("Gather", rows, b.op("Gather", givers, staying)), taken}, graph.Int("axis", 0))
	}
	theirSizes = join(sizes)
	means := b.op("Div", join(b.op("Mul", b.reshape(x, tokens, width), sizes)), theirSizes)
	return b.reshape(means, 1, tokens-count, width), theirSizes
}

// favour returns what to add to the scores of attention, so that it counts each token as often as it has patches.
func (b *builder) favour(sizes value, queries, tokens int64) value {
	return b.op("Expand", b.reshape(b.op("Log", sizes), tokens), b.integers(1, 1, queries, tokens))
}
