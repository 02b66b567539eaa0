package enrich

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// savingLine ends a prompt that is written to a file. It also tells such a file from any other.
const savingLine = "\nIf you can write files, save the JSON object beside this prompt as `%s.json`.\n"

// batchFile holds the batch size of the prompts beside it. Their answers can be read only under the same one.
const batchFile = ".toolcrib-batch"

// SaveBatch records in a folder of prompts how many tools one may ask about.
func SaveBatch(dir string, batch int) error {
	return writeInFolder(filepath.Join(dir, batchFile), fmt.Appendln(nil, batch))
}

// SavedBatch returns what SaveBatch recorded, or DefaultBatch.
func SavedBatch(dir string) int {
	text, _ := document.ReadText(filepath.Join(dir, batchFile))
	batch, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || batch < 1 {
		return DefaultBatch
	}
	return batch
}

// WritePrompts writes each prompt to NAME.md in a folder, and returns the paths. It deletes the prompts of earlier runs
// that are no longer open, so that nobody answers them in vain. It never deletes an answer.
func (r *Run) WritePrompts(dir string) ([]string, error) {
	paths := []string{}
	open := map[string]bool{}
	for _, prompt := range r.Prompts {
		path := filepath.Join(dir, prompt.Name+".md")
		if err := writeInFolder(path, fmt.Appendf([]byte(prompt.Text), savingLine, prompt.Name)); err != nil {
			return nil, err
		}
		paths = append(paths, path)
		open[prompt.Name] = true
	}
	names, err := namesIn(dir, ".md")
	if errors.Is(err, fs.ErrNotExist) {
		return paths, nil
	}
	for _, name := range names {
		path := filepath.Join(dir, name+".md")
		if !open[name] && isPrompt(path, name) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return paths, err
}

func isPrompt(path, name string) bool {
	text, err := document.ReadText(path)
	return err == nil && strings.HasSuffix(text, fmt.Sprintf(savingLine, name))
}

// namesIn returns the names, without the extension, of a folder's files that have it.
func namesIn(dir, extension string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if name, found := strings.CutSuffix(entry.Name(), extension); found && !entry.IsDir() {
			names = append(names, name)
		}
	}
	return names, err
}

// Leftovers is what did not match in a folder of answers.
type Leftovers struct {
	// Unanswered holds the paths of the answers that are still wanted.
	Unanswered []string `json:"unanswered"`
	// Unused holds the answers to no open prompt: they were read before, or their tools have changed since.
	Unused []string `json:"unused"`
}

// ReadAnswers adds the answer in NAME.json to the notes, for each prompt that has one. The error names each file that
// could not be read, and the other answers are kept.
func (r *Run) ReadAnswers(dir, model string) (Leftovers, error) {
	var left Leftovers
	names, err := namesIn(dir, ".json")
	if err != nil {
		return left, fmt.Errorf("cannot read the answers: %w", err)
	}
	unread := map[string]bool{}
	for _, name := range names {
		unread[name] = true
	}
	var faults []error
	for _, prompt := range r.Prompts {
		path := filepath.Join(dir, prompt.Name+".json")
		if !unread[prompt.Name] {
			left.Unanswered = append(left.Unanswered, path)
			continue
		}
		delete(unread, prompt.Name)
		answer, err := readAnswer(path)
		if err != nil {
			faults = append(faults, err)
		} else if err := r.keep(prompt, answer, model); err != nil {
			return left, err
		}
	}
	for _, name := range names {
		if unread[name] {
			left.Unused = append(left.Unused, filepath.Join(dir, name+".json"))
		}
	}
	if len(faults) > 0 {
		return left, errors.Join(faults...)
	}
	if r.Summary.Answers == 0 && len(r.Prompts) > 0 {
		return left, nil
	}
	return left, r.tidy()
}

func readAnswer(path string) (*Answer, error) {
	text, err := document.ReadText(path)
	if err != nil {
		return nil, err
	}
	return ParseAnswer(path, text)
}
