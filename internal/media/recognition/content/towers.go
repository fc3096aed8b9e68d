package content

import (
	"fmt"
	"slices"

	"albumen/internal/media/onnx/graph"
	"albumen/internal/media/recognition"
)

// The shape of SigLIP 2 base. Each of its two towers is a transformer, whose tensors here are 1 × tokens × width.
const (
	width      = recognition.ContentDimensions
	layers     = 12
	heads      = 12
	patch      = 16 // pixels along the edge of a token
	grid       = 14 // tokens along the edge of a picture
	edge       = grid * patch
	textTokens = 64
)

func textTower(b *builder, tokens value) value {
	x := b.op("Add", tokens, b.published("text_model.embeddings.position_embedding.weight", textTokens, width))
	for layer := range layers {
		name := fmt.Sprintf("text_model.encoder.layers.%d.", layer)
		x, _ = b.selfAttention(x, textTokens, name, "")
		x = b.feedForward(x, textTokens, name+"layer_norm2", name+"mlp")
	}
	last := b.opWith("Gather", []value{x, b.integers(textTokens - 1)}, graph.Int("axis", 1))
	return b.linear(b.operand(b.norm(last, "text_model.final_layer_norm"), 1), "text_model.head")
}

func pictureTower(b *builder, pixels value) value {
	tokens := int64(grid * grid)
	patches := b.reshape(b.transpose(b.reshape(pixels, 3, grid, patch, grid, patch), 1, 3, 0, 2, 4), 1, tokens, 3*patch*patch)
	positions := b.published("vision_model.embeddings.position_embedding.weight", tokens, width)
	x := b.op("Add", b.linear(b.operand(patches, tokens), "vision_model.embeddings.patch_embedding"), positions)
	sizes := b.constant(graph.DataType_FLOAT, slices.Repeat([]float32{1}, int(tokens)), tokens, 1)
	for layer := range layers {
		name := fmt.Sprintf("vision_model.encoder.layers.%d.", layer)
		var keys value
		x, keys = b.selfAttention(x, tokens, name, b.favour(sizes, tokens, tokens))
		if merged[layer] > 0 {
			x, sizes = b.merge(x, sizes, keys, tokens, merged[layer])
			tokens -= merged[layer]
		}
		x = b.feedForward(x, tokens, name+"layer_norm2", name+"mlp")
	}
	x = b.pool(b.norm(x, "vision_model.post_layernorm"), tokens, b.favour(sizes, 1, tokens))
	return b.feedForward(x, 1, "vision_model.head.layernorm", "vision_model.head.mlp")
}

func (b *builder) norm(x value, name string) value {
	inputs := []value{x, b.published(name+".weight", width), b.published(name+".bias", width)}
	return b.opWith("LayerNormalization", inputs, graph.Float("epsilon", 1e-6))
}

// attend adds attention. The favour, unless it is "", is added to each key's score.
func (b *builder) attend(queries, keys, values, favour value) value {
	return b.opWith(extension+".MultiHeadAttention", []value{queries, keys, values, "", "", favour}, graph.Int("num_heads", heads))
}

func (b *builder) selfAttention(x value, tokens int64, layer string, favour value) (sum, keys value) {
	normed := b.operand(b.norm(x, layer+"layer_norm1"), tokens)
	keys = b.linear(normed, layer+"self_attn.k_proj")
	attended := b.attend(b.linear(normed, layer+"self_attn.q_proj"), keys, b.linear(normed, layer+"self_attn.v_proj"), favour)
	return b.op("Add", x, b.linear(b.operand(attended, tokens), layer+"self_attn.out_proj")), keys
}

func (b *builder) feedForward(x value, tokens int64, norm, name string) value {
	hidden := b.op(extension+".FastGelu", b.linear(b.operand(b.norm(x, norm), tokens), name+".fc1"))
	return b.op("Add", x, b.linear(b.operand(hidden, tokens), name+".fc2"))
}

// pool sums the tokens up in one, by the attention of a learned question.
func (b *builder) pool(x value, tokens int64, favour value) value {
	const name = "vision_model.head.attention."
	matrices, biases := b.read(name+"in_proj_weight"), b.read(name+"in_proj_bias")
	project := func(x operand, third int) value {
		return b.affine(x, matrices[third*len(matrices)/3:][:len(matrices)/3], biases[third*len(biases)/3:][:len(biases)/3])
	}
	question, all := b.operand(b.published("vision_model.head.probe", 1, 1, width), 1), b.operand(x, tokens)
	attended := b.attend(project(question, 0), project(all, 1), project(all, 2), favour)
	return b.linear(b.operand(attended, 1), name+"out_proj")
}
