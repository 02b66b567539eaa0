// Package bert runs the encoders of the BERT and RoBERTa families.
package bert

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/toolcrib/toolcrib/index/embed/internal/matrix"
	"github.com/toolcrib/toolcrib/index/embed/internal/safetensors"
)

// Config is a model's config.json.
type Config struct {
	Type       string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Positions  string  `json:"position_embedding_type"`
	Layers     int     `json:"num_hidden_layers"`
	Heads      int     `json:"num_attention_heads"`
	Width      int     `json:"hidden_size"`
	InnerWidth int     `json:"intermediate_size"`
	Padding    int     `json:"pad_token_id"`
	Epsilon    float32 `json:"layer_norm_eps"`
}

// Check refuses a model that this package cannot run.
func (c Config) Check() error {
	switch {
	case !slices.Contains([]string{"bert", "roberta", "xlm-roberta", "camembert"}, c.Type):
		return fmt.Errorf("a model of type %q is not supported; bert, roberta, xlm-roberta and static models are",
			c.Type)
	case cmp.Or(c.Activation, "gelu") != "gelu":
		return fmt.Errorf("the activation %q is not supported; gelu is", c.Activation)
	case cmp.Or(c.Positions, "absolute") != "absolute":
		return fmt.Errorf("positions of type %q are not supported; absolute ones are", c.Positions)
	case min(c.Layers, c.Heads, c.Width, c.InnerWidth) < 1, c.Padding < 0, c.Width%c.Heads != 0,
		c.Width/c.Heads%matrix.RowStep != 0, c.InnerWidth%matrix.RowStep != 0:
		return fmt.Errorf("the model's sizes are not supported: each head, and the inner layer, must be a multiple "+
			"of %d wide", matrix.RowStep)
	}
	return nil
}

// An Encoder is a model's weights. It is safe for concurrent use.
type Encoder struct {
	Config
	words, places, kinds *safetensors.Tensor
	// firstPlace is the row of places that the first token has. RoBERTa starts after its padding.
	firstPlace int
	entry      affine
	layers     []layer
	scratches  sync.Pool
}

// affine is a dense layer, with a row of weights for each output, or the scale and shift of a normalisation.
type affine struct{ weight, bias []float32 }

type layer struct {
	query, key, value, attended, attendedNorm affine
	inner, output, outputNorm                 affine
}

// A loader reads tensors, and keeps the first error.
type loader struct {
	file   *safetensors.File
	prefix string
	err    error
}

// tensor takes an extent of 0 for any.
func (l *loader) tensor(name string, shape ...int) *safetensors.Tensor {
	t, err := l.file.Tensor(l.prefix+name, len(shape))
	fits := func(has uint32, wanted int) bool { return wanted == 0 || int(has) == wanted }
	if err == nil && (t == nil || !slices.EqualFunc(t.Shape, shape, fits)) {
		err = fmt.Errorf("%s is missing, or is not of the size that the config gives", name)
	}
	l.err = cmp.Or(l.err, err)
	return t
}

func (l *loader) affine(name string, shape ...int) affine {
	weightName, biasName := ".weight", ".bias"
	if l.file.Has(l.prefix + name + ".gamma") {
		weightName, biasName = ".gamma", ".beta"
	}
	weight := l.tensor(name+weightName, shape...)
	bias := l.tensor(name+biasName, shape[0])
	if l.err != nil {
		return affine{}
	}
	return affine{weight.All(), bias.All()}
}

// Load takes an encoder's weights from a file.
func Load(config Config, file *safetensors.File) (*Encoder, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	l, width := &loader{file: file}, config.Width
	// A model that was saved with a head for some task has its encoder under the family's name.
	for _, prefix := range []string{"bert.", "roberta."} {
		if file.Has(prefix + "embeddings.word_embeddings.weight") {
			l.prefix = prefix
		}
	}
	e := &Encoder{
		Config: config, words: l.tensor("embeddings.word_embeddings.weight", 0, width),
		places: l.tensor("embeddings.position_embeddings.weight", 0, width),
		kinds:  l.tensor("embeddings.token_type_embeddings.weight", 0, width),
		entry:  l.affine("embeddings.LayerNorm", width),
	}
	e.Epsilon = cmp.Or(e.Epsilon, 1e-12)
	if config.Type != "bert" {
		e.firstPlace = config.Padding + 1
	}
	for i := 0; i < config.Layers && l.err == nil; i++ {
		at := "encoder.layer." + strconv.Itoa(i) + "."
		e.layers = append(e.layers, layer{
			l.affine(at+"attention.self.query", width, width), l.affine(at+"attention.self.key", width, width),
			l.affine(at+"attention.self.value", width, width), l.affine(at+"attention.output.dense", width, width),
			l.affine(at+"attention.output.LayerNorm", width),
			l.affine(at+"intermediate.dense", config.InnerWidth, width),
			l.affine(at+"output.dense", width, config.InnerWidth), l.affine(at+"output.LayerNorm", width),
		})
	}
	return e, l.err
}

// Tokens is the size of the vocabulary.
func (e *Encoder) Tokens() int { return int(e.words.Shape[0]) }

// MostTokens is the length of the longest text that the model takes.
func (e *Encoder) MostTokens() int { return int(e.places.Shape[0]) - e.firstPlace }
