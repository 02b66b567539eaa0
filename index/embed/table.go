package embed

import (
	"cmp"
	"fmt"

	"github.com/toolcrib/toolcrib/index/embed/internal/safetensors"
)

// table is a static model's vectors.
type table struct {
	tokens, dimensions int
	vectors            *safetensors.Tensor
	// weights scales each token's vector, and mapping lets tokens share rows. Either may be nil.
	weights, mapping *safetensors.Tensor
}

func newTable(file *safetensors.File) (*table, error) {
	name := "embeddings"
	if !file.Has(name) {
		// Sentence Transformers saves the same table under this name.
		name = "embedding.weight"
	}
	vectors, vectorsErr := file.Tensor(name, 2)
	weights, weightsErr := file.Tensor("weights", 1)
	mapping, mappingErr := file.Tensor("mapping", 1)
	if err := cmp.Or(vectorsErr, weightsErr, mappingErr); err != nil {
		return nil, err
	} else if vectors == nil {
		return nil, fmt.Errorf("%w: it has no table of vectors, and no %s describes an encoder",
			ErrUnsupported, configFile)
	}
	rows := int(vectors.Shape[0])
	t := &table{rows, int(vectors.Shape[1]), vectors, weights, mapping}
	if mapping != nil {
		t.tokens = int(mapping.Shape[0])
		for token := range t.tokens {
			row := mapping.At(token)
			if !(row >= 0 && row < float64(rows)) {
				return nil, fmt.Errorf("token %d is mapped to row %v of %d", token, row, rows)
			}
		}
	}
	if weights != nil && int(weights.Shape[0]) != t.tokens {
		return nil, fmt.Errorf("%d weights for %d tokens", weights.Shape[0], t.tokens)
	}
	return t, nil
}

func (t *table) Tokens() int { return t.tokens }

// vector sums the tokens' vectors. As in model2vec, it leaves out special and unknown tokens.
func (t *table) vector(reader *tokenizer, text string) ([]float32, error) {
	tokens := reader.known(text)
	sum := make([]float32, t.dimensions)
	for _, token := range tokens[:min(len(tokens), mostTokens)] {
		row, weight := int(token), float32(1)
		if t.weights != nil {
			weight = float32(t.weights.At(row))
		}
		if t.mapping != nil {
			row = int(t.mapping.At(row))
		}
		for i, value := range t.vectors.Floats(row*t.dimensions, t.dimensions) {
			// The conversion forbids a fused multiply-add, which only some processors would use.
			sum[i] += float32(weight * value)
		}
	}
	return sum, nil
}
