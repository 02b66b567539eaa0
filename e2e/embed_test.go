//go:build e2e

package e2e

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/toolcrib/toolcrib/index/embed"
)

// TestVectorsMatchModel2vec compares our vectors with the reference library's. The models have the real
// English WordPiece and multilingual Unigram tokenizers over random tables, in which any wrong token shows.
func TestVectorsMatchModel2vec(t *testing.T) {
	python := filepath.Join(pipInstall(t, "model2vec", "model2vec==0.13.0", "tokenizers==0.23.3"), "python")
	script := filepath.Join(repoRoot, "e2e", "testdata", "embed_reference.py")
	source, err := os.ReadFile(script)
	must(t, err)
	models := installOnce(t, "embed-models", []string{string(source)}, func(dir string) error { return install(dir, python, script) })

	for _, name := range []string{"wordpiece", "wordpiece-int8", "wordpiece-shared-rows", "unigram", "unigram-unsplit-float16"} {
		t.Run(name, func(t *testing.T) {
			folder := filepath.Join(models, name)
			model, err := embed.Load(folder)
			must(t, err)
			data, err := os.ReadFile(filepath.Join(folder, "expected.json"))
			must(t, err)
			var cases []struct {
				Text   string
				Vector []float32
			}
			must(t, json.Unmarshal(data, &cases))
			if len(cases) < 1000 {
				t.Fatalf("only %d cases", len(cases))
			}
			for _, c := range cases {
				got, err := model.Embed(c.Text)
				must(t, err)
				if !slices.EqualFunc(got, c.Vector, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }) {
					t.Errorf("%+.200q: got %.3f, want %.3f", c.Text, got[:3], c.Vector[:3])
				}
			}
		})
	}

	t.Run("through the command", func(t *testing.T) {
		dir, model := t.TempDir(), filepath.Join(models, "unigram")
		config := filepath.Join(repoRoot, "examples", "shop", "toolcrib.yaml")
		toolcrib(t, dir, 0, "index", "build", "--config", config, "--embed", model)
		out := toolcrib(t, dir, 0, "index", "eval", "tools.crib", "--config", config, "--embed", model, "--min-recall", "0.8")
		wantContains(t, out.stdout, "by words and meaning")
	})
}
