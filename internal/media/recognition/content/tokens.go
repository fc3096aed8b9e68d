package content

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"google.golang.org/protobuf/encoding/protowire"
)

// The numbering of the tokens: some for control and markup, one for each byte, and then pieces of words.
const (
	padding    = 0
	endOfText  = 1
	firstByte  = 217
	firstPiece = firstByte + 256
)

// mostLetters is more than the tokens that fit can hold, unless they are rare and long ones.
const mostLetters = 512

// vocabulary numbers the pieces of words. Of two ways to join pieces, the one that makes the lower number goes first.
type vocabulary map[string]int32

// readVocabulary reads a SentencePiece model, a protocol buffer that begins with the pieces, each of which begins with its text.
// Reading no more than that is several times quicker and smaller than decoding it all, and a search waits for it.
func readVocabulary(path string) (vocabulary, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read the tokenizer: %w", err)
	}
	const expected = 256_000
	pieces := make(vocabulary, expected)
	for token := range int32(expected) {
		var piece []byte
		piece, data = firstField(data)
		text, _ := firstField(piece)
		if len(text) == 0 {
			return nil, errors.New("the tokenizer is damaged")
		}
		if token >= firstPiece {
			pieces[string(text)] = token
		}
	}
	return pieces, nil
}

// firstField returns the bytes that a message begins with, or nothing if it is damaged.
func firstField(message []byte) (field, rest []byte) {
	_, _, tagLength := protowire.ConsumeTag(message)
	field, length := protowire.ConsumeBytes(message[max(tagLength, 0):])
	if tagLength < 0 || length < 0 {
		return nil, nil
	}
	return field, message[tagLength+length:]
}

// tokens returns exactly as many as the text tower takes. It was trained on lower case, and a capital letter ruins a search.
func (v vocabulary) tokens(words string) []int32 {
	const space = "▁"
	words = strings.Join(strings.Fields(norm.NFC.String(strings.ToLower(words))), space)
	letters := strings.SplitN(words, "", mostLetters+1)
	var tokens []int32
	for _, piece := range v.joined(letters[:min(len(letters), mostLetters)]) {
		if token, ok := v[piece]; ok {
			tokens = append(tokens, token)
			continue
		}
		for _, b := range []byte(piece) {
			tokens = append(tokens, firstByte+int32(b))
		}
	}
	tokens = append(tokens[:min(len(tokens), textTokens-1)], endOfText)
	return append(tokens, slices.Repeat([]int32{padding}, textTokens-len(tokens))...)
}

// joined joins neighbours for as long as any two make a piece, which is known as byte-pair encoding.
func (v vocabulary) joined(pieces []string) []string {
	for {
		at, lowest := -1, int32(0)
		for i := range len(pieces) - 1 {
			if token, ok := v[pieces[i]+pieces[i+1]]; ok && (at < 0 || token < lowest) {
				at, lowest = i, token
			}
		}
		if at < 0 {
			return pieces
		}
		pieces = slices.Replace(pieces, at, at+2, pieces[at]+pieces[at+1])
	}
}
