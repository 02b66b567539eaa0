package embedtest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing/fstest"
)

// The sizes of Encoder.
const (
	Width  = 16
	Heads  = 2
	Layers = 2
	inner  = 24
)

// Encoder returns the files of a tiny BERT with random weights whose vocabulary is [UNK], [CLS], [SEP] and then words,
// and the weights by name.
func Encoder(words ...string) (fstest.MapFS, map[string][]float32) {
	random := rand.New(rand.NewPCG(1, 2))
	weights := map[string][]float32{}
	var tensors []Tensor
	add := func(name string, shape ...int) {
		count := 1
		for _, extent := range shape {
			count *= extent
		}
		for range count {
			weights[name] = append(weights[name], float32(random.NormFloat64()/2))
		}
		tensors = append(tensors, Tensor{name, "F32", shape, weights[name]})
	}
	affine := func(name string, shape ...int) {
		add(name+".weight", shape...)
		add(name+".bias", shape[0])
	}
	add("embeddings.word_embeddings.weight", 3+len(words), Width)
	add("embeddings.position_embeddings.weight", 64, Width)
	add("embeddings.token_type_embeddings.weight", 2, Width)
	affine("embeddings.LayerNorm", Width)
	for layer := range Layers {
		at := fmt.Sprintf("encoder.layer.%d.", layer)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			affine(at+"attention."+name, Width, Width)
		}
		affine(at+"attention.output.LayerNorm", Width)
		affine(at+"intermediate.dense", inner, Width)
		affine(at+"output.dense", Width, inner)
		affine(at+"output.LayerNorm", Width)
	}
	vocabulary := map[string]int{}
	for token, word := range append([]string{"[UNK]", "[CLS]", "[SEP]"}, words...) {
		vocabulary[word] = token
	}
	listed, _ := json.Marshal(vocabulary)
	return fstest.MapFS{
		"config.json": {Data: fmt.Appendf(nil,
			`{"model_type": "bert", "num_hidden_layers": %d, "num_attention_heads": %d,
"hidden_size": %d, "intermediate_size": %d}`, Layers, Heads, Width, inner)},
		"tokenizer.json": {Data: fmt.Appendf(nil, `{"pre_tokenizer": {"type": "BertPreTokenizer"},
"post_processor": {"cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
"model": {"type": "WordPiece", "unk_token": "[UNK]", "vocab": %s}}`, listed)},
		"model.safetensors": {Data: Safetensors(tensors...)},
	}, weights
}
