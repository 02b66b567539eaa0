package enrich

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/toolcrib/toolcrib/internal/base/atomicfile"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/notes"
)

// mostBadInARow stops a run on a model that cannot answer at all, before it is paid for every prompt.
const mostBadInARow = 5

// A Run brings the notes in a folder up to date. It saves them after each answer, so that it can be stopped at any
// time and be started again.
type Run struct {
	*Plan
	Summary Summary

	dir     string
	catalog *catalog.Catalog
	// saved holds each server's notes as they were last read or written.
	saved map[string][]byte
}

// Summary counts what a run has done.
type Summary struct {
	// Answers counts the prompts that were answered, and Tools and Findings what was kept of the answers.
	Answers  int `json:"answers"`
	Tools    int `json:"tools"`
	Findings int `json:"findings"`
	// Discarded counts the entries, writes and findings that failed a check.
	Discarded int `json:"discarded"`
	// Files lists the notes that were written.
	Files []string `json:"files"`
}

// Start reads the notes in dir, and plans what is to be asked.
func Start(c *catalog.Catalog, dir string, options Options) (*Run, error) {
	set, err := notes.Open(dir, c)
	if err != nil {
		return nil, err
	}
	r := &Run{Plan: NewPlan(c, set, options), dir: dir, catalog: c, saved: map[string][]byte{}}
	for name, file := range set.Files {
		if r.saved[name], err = file.JSON(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Status says which tools a model has yet to read.
func (r *Run) Status() Status { return statusOf(r.catalog, r.notes, r.options.Languages) }

// Shrunk returns the names of the servers whose notes are kept for tools that seem to have gone.
func (r *Run) Shrunk() []string {
	var names []string
	for _, server := range r.catalog.Servers {
		if r.notes.HasShrunk(server) {
			names = append(names, server.Name)
		}
	}
	return names
}

// Ask sends the prompts to a model, several at a time, and calls answered after saving each answer. A prompt that
// gets no usable answer does not stop the others; a failure of the API does.
func (r *Run) Ask(ctx context.Context, endpoint *Endpoint, atOnce int, answered func(*Prompt)) error {
	var mutex sync.Mutex
	var badAnswers []error
	badInARow := 0
	settle := func(prompt *Prompt, answer *Answer, err error) error {
		mutex.Lock()
		defer mutex.Unlock()
		if errors.Is(err, ErrBadAnswer) {
			badAnswers = append(badAnswers, err)
			badInARow++
			if badInARow >= mostBadInARow {
				return fmt.Errorf("stopped after %d prompts in a row got no usable answer", mostBadInARow)
			}
			return nil
		}
		if err != nil {
			return err
		}
		badInARow = 0
		if err := r.keep(prompt, answer, endpoint.Model()); err != nil {
			return err
		}
		answered(prompt)
		return nil
	}

	// After a failure no prompt is started, but those under way are paid for, so their answers are awaited.
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, prompt := range r.Prompts {
		group.Go(func() error {
			select {
			case <-failed.Done():
				return nil
			default:
			}
			answer, err := endpoint.Ask(ctx, prompt)
			return settle(prompt, answer, err)
		})
	}
	failure := group.Wait()
	if err := errors.Join(append(badAnswers, failure, ctx.Err())...); err != nil {
		return err
	}
	return r.tidy()
}

// keep adds an answer to the notes, and saves them.
func (r *Run) keep(prompt *Prompt, answer *Answer, model string) error {
	outcome := r.Accept(prompt, answer, model)
	r.Summary.Answers++
	r.Summary.Tools += outcome.Tools
	r.Summary.Findings += outcome.Findings
	r.Summary.Discarded += outcome.Discarded
	for _, server := range outcome.Servers {
		if err := r.save(server); err != nil {
			return err
		}
	}
	return nil
}

// tidy drops the notes on tools that have gone from the servers that nothing was asked about.
func (r *Run) tidy() error {
	for _, server := range r.catalog.Servers {
		if err := r.save(server); err != nil {
			return err
		}
	}
	return nil
}

// save writes a server's notes if they have changed. A file that only differs in its layout is left alone.
func (r *Run) save(server *catalog.Server) error {
	r.notes.Prune(server)
	text, err := r.notes.Files[server.Name].JSON()
	if err != nil || bytes.Equal(text, r.saved[server.Name]) {
		return err
	}
	path := notes.Path(r.dir, server.Name)
	if err := writeInFolder(path, text); err != nil {
		return err
	}
	r.saved[server.Name] = text
	if !slices.Contains(r.Summary.Files, path) {
		r.Summary.Files = append(r.Summary.Files, path)
	}
	return nil
}

// writeInFolder refuses to follow a link, which a repository could aim at any file of the user's.
func writeInFolder(path string, text []byte) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; move it out of %s", path, filepath.Dir(path))
	}
	return atomicfile.Write(path, text)
}
