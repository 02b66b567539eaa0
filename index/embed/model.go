// Package embed runs embedding models in pure Go, so that a bundle can be searched by meaning.
//
// It takes sentence encoders of the BERT and RoBERTa families, as Sentence Transformers saves them, and static models
// in the model2vec format, which are less accurate but embed a query in microseconds. Neither needs a network once it
// is on disk.
//
//	model, err := embed.Load("models/all-MiniLM-L6-v2")
//	...
//	bundle, err := index.Open("tools.crib", index.WithEmbedder(model))
package embed

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/embed/internal/safetensors"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	tokenizerFile = "tokenizer.json"
	tensorsFile   = "model.safetensors"
	configFile    = "config.json"

	// mostTokens is where a text is cut, as it is by default in the reference library.
	mostTokens = 512
	// mostTextBytes spares the tokenizer text that lies far beyond that.
	mostTextBytes = 32 * mostTokens
	mostFileBytes = 2 << 30
)

// ErrUnsupported means that the files hold a kind of model that this package cannot run.
var ErrUnsupported = errors.New("unsupported model")

// Model is an embedding model, held in memory. It is an [index.Embedder] and is safe for concurrent use.
type Model struct {
	identity  index.Model
	traits    index.Traits
	tokenizer *tokenizer
	weights   weights
}

// weights is a static model's table, or a sentence encoder.
type weights interface {
	// Tokens is the size of the vocabulary.
	Tokens() int
	vector(t *tokenizer, text string) ([]float32, error)
}

// Load reads the model in a folder that holds tokenizer.json and model.safetensors.
func Load(folder string) (*Model, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	model, err := LoadFS(os.DirFS(folder), filepath.Base(absolute))
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", folder, err)
	}
	return model, nil
}

// LoadFS is like [Load] for the root of a file system, such as an embed.FS. The name is for messages.
func LoadFS(fsys fs.FS, name string) (*Model, error) {
	definition, err := readFile(fsys, tokenizerFile)
	if err != nil {
		return nil, err
	}
	tensors, err := readFile(fsys, tensorsFile)
	if err != nil {
		return nil, err
	}
	settings, err := readSentenceSettings(fsys)
	if err != nil {
		return nil, err
	}
	m := &Model{identity: index.Model{Name: name}}
	text := cleanText(definition)
	var hashing sync.WaitGroup
	hashing.Go(func() { m.identity.Digest = digestOf(text, tensors, settings) })
	defer hashing.Wait()
	m.weights, err = loadWeights(settings, tensors)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", tensorsFile, err)
	}
	m.tokenizer, err = parseTokenizer(text, m.weights.Tokens())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", tokenizerFile, err)
	}
	if settings != nil {
		m.traits = settings.traits(name)
	}
	m.traits.Chinese = m.tokenizer.spellsChinese()
	return m, nil
}

// cleanText undoes what a checkout on Windows or an editor may do to a file, which is still the same model.
func cleanText(data []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
}

func digestOf(tokenizer string, tensors []byte, settings *sentenceSettings) string {
	first := sha256.Sum256([]byte(tokenizer))
	second := sha256.Sum256(tensors)
	all := append(first[:], second[:]...)
	if settings != nil {
		// Settings that were read from JSON can be written as JSON.
		written, _ := json.Marshal(settings, json.Deterministic(true), json.OmitZeroStructFields(true))
		all = append(all, written...)
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256(all))
}

func loadWeights(settings *sentenceSettings, tensors []byte) (weights, error) {
	file, err := safetensors.Parse(tensors)
	if err != nil {
		return nil, err
	}
	if settings == nil {
		return newTable(file)
	}
	return newSentenceEncoder(settings, file)
}

func readFile(fsys fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", name)
	case info.Size() > mostFileBytes:
		return nil, fmt.Errorf("%s is over the limit of 2 GiB", name)
	}
	data, err := fs.ReadFile(fsys, name)
	if strings.HasPrefix(string(data[:min(len(data), 32)]), "version https://git-lfs") {
		return nil, fmt.Errorf("%s is a Git LFS pointer; run git lfs pull", name)
	}
	return data, err
}

// Model returns the model's name and the digest of what decides its vectors.
func (m *Model) Model() index.Model { return m.identity }

// Traits says how the model is best asked.
func (m *Model) Traits() index.Traits { return m.traits }

// Tokens returns the number of tokens in a text, without special and unknown ones.
func (m *Model) Tokens(text string) int { return len(m.tokenizer.known(text)) }

// Knows reports whether the model can be expected to have a meaning for a word. It has none for a word
// that it must spell out a letter or two at a time, such as a hash or a run of stray keys.
func (m *Model) Knows(word string) bool {
	tokens := m.Tokens(word)
	return tokens == 1 || tokens > 1 && (words.IsRun(word) || 2*utf8.RuneCountInString(word) >= 5*tokens)
}

// Embed returns a vector of length 1 for text, or zeros if it has no token. It reads 512 tokens at most, and adds no
// prompt.
func (m *Model) Embed(text string) ([]float32, error) {
	vector, err := m.weights.vector(m.tokenizer, text)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", m.identity.Name, err)
	}
	squares := 0.0
	for _, value := range vector {
		squares += float64(float64(value) * float64(value))
	}
	if math.IsNaN(squares) || math.IsInf(squares, 0) {
		return nil, fmt.Errorf("model %s holds values that are not finite", m.identity.Name)
	}
	length := math.Sqrt(squares)
	if length > 0 {
		for i, value := range vector {
			vector[i] = float32(float64(value) / length)
		}
	}
	return vector, nil
}
