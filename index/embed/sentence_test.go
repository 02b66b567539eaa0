package embed

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/testkit/embedtest"
)

// textbook is BERT as it is written down, a token at a time.
type textbook map[string][]float32

func (w textbook) dense(name string, in []float64) (out []float64) {
	for row, bias := range w[name+".bias"] {
		out = append(out, float64(bias))
		for i, value := range in {
			out[row] += value * float64(w[name+".weight"][row*len(in)+i])
		}
	}
	return out
}

func (w textbook) norm(name string, a, b []float64) []float64 {
	out, mean, variance := make([]float64, len(a)), 0.0, 0.0
	for i := range a {
		mean += (a[i] + b[i]) / float64(len(a))
	}
	for i := range a {
		variance += (a[i] + b[i] - mean) * (a[i] + b[i] - mean) / float64(len(a))
	}
	for i := range a {
		out[i] = (a[i]+b[i]-mean)/math.Sqrt(variance)*float64(w[name+".weight"][i]) + float64(w[name+".bias"][i])
	}
	return out
}

func (w textbook) layer(at string, states [][]float64) (next [][]float64) {
	const head = embedtest.Width / embedtest.Heads
	for _, state := range states {
		query, mixed, totals := w.dense(at+"attention.self.query", state), make([]float64, len(state)), make([]float64, len(state))
		for _, other := range states {
			key, value := w.dense(at+"attention.self.key", other), w.dense(at+"attention.self.value", other)
			for i := range state {
				score := 0.0
				for j := i / head * head; j < (i/head+1)*head; j++ {
					score += query[j] * key[j] / math.Sqrt(head)
				}
				mixed[i], totals[i] = mixed[i]+math.Exp(score)*value[i], totals[i]+math.Exp(score)
			}
		}
		for i := range mixed {
			mixed[i] /= totals[i]
		}
		state = w.norm(at+"attention.output.LayerNorm", state, w.dense(at+"attention.output.dense", mixed))
		inner := w.dense(at+"intermediate.dense", state)
		for i, x := range inner {
			inner[i] = x * (1 + math.Erf(x/math.Sqrt2)) / 2
		}
		next = append(next, w.norm(at+"output.LayerNorm", state, w.dense(at+"output.dense", inner)))
	}
	return next
}

func (w textbook) encode(tokens []int) (states [][]float64) {
	for place, token := range tokens {
		word, rest := make([]float64, embedtest.Width), make([]float64, embedtest.Width)
		for i := range word {
			word[i] = float64(w["embeddings.word_embeddings.weight"][token*len(word)+i])
			rest[i] = float64(w["embeddings.position_embeddings.weight"][place*len(word)+i] + w["embeddings.token_type_embeddings.weight"][i])
		}
		states = append(states, w.norm("embeddings.LayerNorm", word, rest))
	}
	for layer := range embedtest.Layers {
		states = w.layer(fmt.Sprintf("encoder.layer.%d.", layer), states)
	}
	return states
}

func TestAnEncoderIsTheTextbooks(t *testing.T) {
	for _, first := range []bool{false, true} {
		files, weights := embedtest.Encoder("cat", "dog")
		files[poolingFile] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"pooling_mode_cls_token": %t}`, first)}
		model, err := LoadFS(files, "tiny")
		if err != nil {
			t.Fatal(err)
		}
		for _, repeats := range []int{1, 5, 20, 30} {
			tokens := slices.Repeat([]int{3, 0, 4}, repeats)
			states := textbook(weights).encode(slices.Concat([]int{1}, tokens[:min(len(tokens), 62)], []int{2}))
			if first {
				states = states[:1]
			}
			got, _ := model.Embed(strings.Repeat("cat zebra dog ", repeats))
			var dot, squares float64
			for i, value := range got {
				sum := 0.0
				for _, state := range states {
					sum += state[i]
				}
				dot, squares = dot+sum*float64(value), squares+sum*sum
			}
			if cosine := dot / math.Sqrt(squares); !(cosine > 0.999999) {
				t.Errorf("%d repeats, first token %t: the cosine is %v", repeats, first, cosine)
			}
		}
	}
}

func TestAnEncoderThatCannotBeRunIsRefused(t *testing.T) {
	for want, file := range map[string][2]string{
		`type "mpnet"`:         {configFile, `{"model_type": "mpnet", "num_hidden_layers": 2}`},
		"module of type Dense": {modulesFile, `[{"type": "sentence_transformers.models.Dense"}]`},
		"must pool":            {poolingFile, `{"pooling_mode_lasttoken": true}`},
		"is missing":           {configFile, `{"model_type": "bert", "num_hidden_layers": 3, "num_attention_heads": 2, "hidden_size": 16, "intermediate_size": 24}`},
		"cut short":            {tensorsFile, "\xff\x00\x00\x00\x00\x00\x00\x00{"},
	} {
		files, _ := embedtest.Encoder("cat")
		files[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
		if _, err := LoadFS(files, "tiny"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBytePairs(t *testing.T) {
	reader, err := parseTokenizer(`{"pre_tokenizer": {"type": "ByteLevel"}, "model": {"type": "BPE",
"vocab": {"a": 0, "b": 1, "Ġ": 2, "ab": 3, "Ġab": 4, "ba": 5}, "merges": ["a b", ["Ġ", "ab"], "b a"]}}`, 6)
	if got := reader.tokenize("bab  ab"); err != nil || !slices.Equal(got, []int32{1, 3, 2, 4}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzByteLevelLosesNothing(f *testing.F) {
	f.Add("it's  a\n\n 订单\u00a0 12")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		if got := utf8.RuneCountInString(strings.Join(new(splitterDefinition).byteLevel(text), "")); got != len(text) {
			t.Errorf("%q has %d bytes, and its words %d", text, len(text), got)
		}
	})
}

func TestSettingsThatAreNotInTheUsualFiles(t *testing.T) {
	files, _ := embedtest.Encoder("cat", "dog")
	plain := mustLoad(t, files)
	files[tokenizerSettingsFile] = &fstest.MapFile{Data: []byte(`{"model_max_length": 4}`)}
	model, err := LoadFS(files, "acme/multilingual-e5-tiny")
	if err != nil {
		t.Fatal(err)
	}
	cut, _ := model.Embed("cat dog dog dog")
	want, _ := plain.Embed("cat dog")
	if !slices.Equal(cut, want) {
		t.Error("the text was not cut at the tokenizer's limit")
	}
	if traits := model.Traits(); traits.QueryPrompt != "query: " || traits.ToolPrompt != "passage: " || plain.Traits().QueryPrompt != "" {
		t.Errorf("the prompts are %+v", traits)
	}
	if model.Model().Digest != plain.Model().Digest {
		t.Error("bundles that were built with this model would no longer find it")
	}
}
