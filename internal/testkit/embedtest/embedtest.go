// Package embedtest makes tiny static embedding models for tests.
package embedtest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing/fstest"
)

// Model returns the files of a model in which each meaning, a list of words, has an axis of its own.
func Model(meanings ...string) fstest.MapFS {
	vocabulary := map[string]int{"[UNK]": 0}
	values := make([]float32, len(meanings))
	for axis, meaning := range meanings {
		for word := range strings.FieldsSeq(meaning) {
			vocabulary[word] = len(values) / len(meanings)
			row := make([]float32, len(meanings))
			row[axis] = 1
			values = append(values, row...)
		}
	}
	listed, _ := json.Marshal(vocabulary)
	tokenizer := `{"normalizer": {"type": "BertNormalizer", "clean_text": true,
"handle_chinese_chars": true, "lowercase": true},
"pre_tokenizer": {"type": "BertPreTokenizer"},
"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "vocab": ` + string(listed) +
		"}}\n"
	return fstest.MapFS{
		"config.json":    {Data: []byte(`{"model_type": "model2vec"}`)},
		"tokenizer.json": {Data: []byte(tokenizer)},
		"model.safetensors": {
			Data: Safetensors(Tensor{"embeddings", "F32", []int{len(values) / len(meanings), len(meanings)}, values}),
		},
	}
}

// Tensor is one entry of a safetensors file. Values is a slice of fixed-size numbers.
type Tensor struct {
	Name, Type string
	Shape      []int
	Values     any
}

// Safetensors encodes tensors.
func Safetensors(tensors ...Tensor) []byte {
	var entries []string
	var body []byte
	for _, tensor := range tensors {
		start := len(body)
		body, _ = binary.Append(body, binary.LittleEndian, tensor.Values)
		shape, _ := json.Marshal(tensor.Shape)
		entries = append(entries, fmt.Sprintf(`%q:{"dtype":%q,"shape":%s,"data_offsets":[%d,%d]}`,
			tensor.Name, tensor.Type, shape, start, len(body)))
	}
	header := "{" + strings.Join(entries, ",") + "}"
	return append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...), body...)
}
