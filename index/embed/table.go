package embed

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/go-json-experiment/json"
)

// table is a model's vectors, read in place from a safetensors file.
type table struct {
	tokens, dimensions int
	vectors            *tensor
	// weights scales each token's vector, and mapping lets tokens share rows. Either may be nil.
	weights, mapping *tensor
}

type tensor struct {
	Type    string    `json:"dtype"`
	Shape   []uint32  `json:"shape"`
	Offsets [2]uint64 `json:"data_offsets"`
	data    []byte
}

func parseTable(file []byte) (*table, error) {
	if len(file) < 8 || binary.LittleEndian.Uint64(file) > uint64(len(file)-8) {
		return nil, errors.New("cut short, or not a safetensors file")
	}
	headerEnd := 8 + binary.LittleEndian.Uint64(file)
	var header struct {
		Embeddings *tensor `json:"embeddings"`
		// Sentence Transformers saves the same table under this name.
		EmbeddingWeight *tensor `json:"embedding.weight"`
		Weights         *tensor `json:"weights"`
		Mapping         *tensor `json:"mapping"`
	}
	if err := json.Unmarshal(file[8:headerEnd], &header); err != nil {
		return nil, fmt.Errorf("not a safetensors file: %w", err)
	}
	t := &table{vectors: cmp.Or(header.Embeddings, header.EmbeddingWeight), weights: header.Weights, mapping: header.Mapping}
	if t.vectors == nil {
		return nil, ErrNotStatic
	}
	body := file[headerEnd:]
	if err := cmp.Or(t.vectors.attach(body, 2), t.weights.attach(body, 1), t.mapping.attach(body, 1)); err != nil {
		return nil, err
	}
	rows := int(t.vectors.Shape[0])
	t.tokens, t.dimensions = rows, int(t.vectors.Shape[1])
	if t.mapping != nil {
		t.tokens = int(t.mapping.Shape[0])
		for token := range t.tokens {
			if row := t.mapping.at(token); !(row >= 0 && row < float64(rows)) {
				return nil, fmt.Errorf("token %d is mapped to row %v of %d", token, row, rows)
			}
		}
	}
	if t.weights != nil && int(t.weights.Shape[0]) != t.tokens {
		return nil, fmt.Errorf("%d weights for %d tokens", t.weights.Shape[0], t.tokens)
	}
	return t, nil
}

// attach checks a tensor, if there is one, against the file's body and points it at its bytes.
func (t *tensor) attach(body []byte, axes int) error {
	if t == nil {
		return nil
	}
	width, known := map[string]uint64{"I8": 1, "F16": 2, "F32": 4, "I32": 4, "F64": 8, "I64": 8}[t.Type]
	if !known {
		return fmt.Errorf("values of type %q are not supported", t.Type)
	}
	if len(t.Shape) != axes {
		return fmt.Errorf("a tensor has %d axes, not %d", len(t.Shape), axes)
	}
	count := uint64(1)
	for _, extent := range t.Shape {
		count *= uint64(extent)
	}
	start, end := t.Offsets[0], t.Offsets[1]
	if count == 0 || count > uint64(len(body)) || start > end || end > uint64(len(body)) || end-start != count*width {
		return errors.New("cut short, or a tensor's shape disagrees with its size")
	}
	t.data = body[start:end]
	return nil
}

func (t *tensor) at(i int) float64 {
	switch t.Type {
	case "I8":
		return float64(int8(t.data[i]))
	case "F16":
		return float64(fromHalf(binary.LittleEndian.Uint16(t.data[2*i:])))
	case "F32":
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(t.data[4*i:])))
	case "I32":
		return float64(int32(binary.LittleEndian.Uint32(t.data[4*i:])))
	case "I64":
		return float64(int64(binary.LittleEndian.Uint64(t.data[8*i:])))
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(t.data[8*i:]))
}

// fromHalf widens an IEEE 754 half-precision number.
func fromHalf(half uint16) float32 {
	sign, rest := uint32(half&0x8000)<<16, uint32(half&0x7FFF)<<13
	if half&0x7C00 == 0x7C00 {
		return math.Float32frombits(sign | 0x7F800000 | rest)
	}
	return math.Float32frombits(sign|rest) * 0x1p112
}

// add adds a token's vector to sum. The conversions to float32 forbid fused multiply-adds, which only
// some processors would use, so a bundle has the same bytes wherever it is built.
func (t *table) add(sum []float32, token int32) {
	row, weight := int(token), float32(1)
	if t.weights != nil {
		weight = float32(t.weights.at(row))
	}
	if t.mapping != nil {
		row = int(t.mapping.at(row))
	}
	first := row * t.dimensions
	if t.vectors.Type != "F32" {
		for i := range sum {
			sum[i] += float32(weight * float32(t.vectors.at(first+i)))
		}
		return
	}
	values := t.vectors.data[4*first:]
	for i := range sum {
		sum[i] += float32(weight * math.Float32frombits(binary.LittleEndian.Uint32(values)))
		values = values[4:]
	}
}
