package embed

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/embed/internal/bert"
	"github.com/toolcrib/toolcrib/index/embed/internal/safetensors"
)

// The files in which Sentence Transformers keeps what surrounds an encoder. A plain encoder has none of them.
const (
	modulesFile = "modules.json"
	poolingFile = "1_Pooling/config.json"
	lengthFile  = "sentence_bert_config.json"
	promptsFile = "config_sentence_transformers.json"
	// Recent releases keep the longest input only here.
	tokenizerSettingsFile = "tokenizer_config.json"
)

// sentenceSettings is all in a model's small files that changes its vectors.
type sentenceSettings struct {
	Encoder bert.Config
	Pooling struct {
		Mode          string `json:"pooling_mode"`
		First         bool   `json:"pooling_mode_cls_token"`
		Mean          bool   `json:"pooling_mode_mean_tokens"`
		Max           bool   `json:"pooling_mode_max_tokens"`
		Weighted      bool   `json:"pooling_mode_weightedmean_tokens"`
		Last          bool   `json:"pooling_mode_lasttoken"`
		IncludePrompt *bool  `json:"include_prompt"`
	}
	Length struct {
		MostTokens int  `json:"max_seq_length"`
		Lowercase  bool `json:"do_lower_case"`
	}
	Prompts struct {
		ByName map[string]string `json:"prompts"`
	}
	// Tokenizer is no part of the model's digest, which bundles have stored.
	Tokenizer struct {
		// MostTokens is 1e30 where there is no limit.
		MostTokens float64 `json:"model_max_length"`
	} `json:"-"`
}

// readJSON leaves target as it is if there is no such file.
func readJSON(fsys fs.FS, name string, target any) error {
	data, err := readFile(fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(cleanText(data)), target); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// readSentenceSettings returns nil for a static model, and an error for a model that cannot be run as its makers meant.
func readSentenceSettings(fsys fs.FS) (*sentenceSettings, error) {
	var s sentenceSettings
	if err := readJSON(fsys, configFile, &s.Encoder); err != nil ||
		s.Encoder.Layers == 0 && cmp.Or(s.Encoder.Type, "model2vec") == "model2vec" {
		return nil, err
	}
	var modules []struct {
		Type string `json:"type"`
	}
	err := cmp.Or(s.Encoder.Check(), readJSON(fsys, modulesFile, &modules), readJSON(fsys, poolingFile, &s.Pooling),
		readJSON(fsys, lengthFile, &s.Length), readJSON(fsys, promptsFile, &s.Prompts),
		readJSON(fsys, tokenizerSettingsFile, &s.Tokenizer))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnsupported, err)
	}
	for _, module := range modules {
		kind := module.Type[strings.LastIndexByte(module.Type, '.')+1:]
		if !slices.Contains([]string{"Transformer", "Pooling", "Normalize"}, kind) {
			return nil, fmt.Errorf("%w: it has a module of type %s", ErrUnsupported, kind)
		}
	}
	_, missing := fs.Stat(fsys, poolingFile)
	if len(modules) > 1 && missing != nil {
		return nil, fmt.Errorf("%s names a pooling module, but %s is missing", modulesFile, poolingFile)
	}
	if s.pool() == nil {
		return nil, fmt.Errorf("%w: it must pool by the mean, the first token or the maximum, prompt included",
			ErrUnsupported)
	}
	return &s, nil
}

// traits returns the model's own prompts. The E5 models were trained with two that only their model cards state, so
// they are known by name.
func (s *sentenceSettings) traits(name string) index.Traits {
	prompts := s.Prompts.ByName
	traits := index.Traits{
		Sentences:   true,
		QueryPrompt: prompts["query"],
		ToolPrompt:  cmp.Or(prompts["document"], prompts["passage"], prompts["corpus"]),
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune("/-_@", r) }
	isE5 := slices.Contains(strings.FieldsFunc(strings.ToLower(name), isSeparator), "e5")
	if isE5 && traits.QueryPrompt+traits.ToolPrompt == "" {
		traits.QueryPrompt = "query: "
		traits.ToolPrompt = "passage: "
	}
	return traits
}

// pool returns what makes one value of a feature's values for all the tokens, or nil if that is not supported.
func (s *sentenceSettings) pool() func([]float32) float32 {
	p := s.Pooling
	first := p.First || p.Mode == "cls"
	largest := p.Max || p.Mode == "max"
	switch {
	case p.Weighted, p.Last, !slices.Contains([]string{"", "mean", "cls", "max"}, p.Mode), first && (p.Mean || largest),
		p.Mean && largest:
		return nil
	case first:
		return func(values []float32) float32 { return values[0] }
	case p.IncludePrompt != nil && !*p.IncludePrompt:
		return nil
	case largest:
		return slices.Max[[]float32]
	}
	// The vector is scaled afterwards, so the sum does for the mean.
	return func(values []float32) (sum float32) {
		for _, value := range values {
			sum += value
		}
		return sum
	}
}

// sentenceEncoder reads a text as a whole.
type sentenceEncoder struct {
	*bert.Encoder
	settings *sentenceSettings
}

func newSentenceEncoder(settings *sentenceSettings, file *safetensors.File) (*sentenceEncoder, error) {
	encoder, err := bert.Load(settings.Encoder, file)
	if err != nil {
		return nil, err
	}
	return &sentenceEncoder{encoder, settings}, nil
}

func (e *sentenceEncoder) vector(t *tokenizer, text string) ([]float32, error) {
	text = strings.TrimSpace(text)
	if e.settings.Length.Lowercase {
		text = strings.ToLower(text)
	}
	stated := cmp.Or(e.settings.Length.MostTokens, int(min(e.settings.Tokenizer.MostTokens, mostTokens)), mostTokens)
	room := min(stated, e.MostTokens(), mostTokens) - len(t.before) - len(t.after)
	if room < 1 {
		return nil, errors.New("it has no room for any text")
	}
	tokens := t.tokenize(text)
	if len(tokens) == 0 {
		return make([]float32, e.Width), nil
	}
	return e.Encode(slices.Concat(t.before, tokens[:min(len(tokens), room)], t.after), e.settings.pool()), nil
}
