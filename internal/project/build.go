package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/bundle"
	"github.com/toolcrib/toolcrib/internal/engine/crib"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// BuildSummary describes the bundle that the sources give now, whether or not it is written.
type BuildSummary struct {
	Path             string   `json:"path"`
	Digest           string   `json:"digest"`
	CatalogVersion   string   `json:"catalog_version,omitempty"`
	Tools            int      `json:"tools"`
	DefinitionTokens int      `json:"definition_tokens"`
	PromptTokens     int      `json:"prompt_tokens"`
	Warnings         []string `json:"warnings"`
}

// Built is a bundle in memory, to be written to its path or compared with what is there.
type Built struct {
	BuildSummary
	project  *Project
	contents bundle.Contents
	archive  *crib.Archive
}

// Build makes the bundle that belongs at path, and writes nothing.
func (p *Project) Build(c *catalog.Catalog, path string, options bundle.Options) (*Built, error) {
	if err := p.Config.CheckModes(c); err != nil {
		return nil, err
	}
	if err := p.AttachNotes(c); err != nil {
		return nil, err
	}
	options.Require, options.Previous, options.Progress = p.Config.Require, p.Path(path), p.Step("indexing")
	options.TokenModel = p.Config.TokenModel
	contents, err := bundle.Build(c, options)
	if err != nil {
		return nil, err
	}
	p.Step("packing")
	var summary BuildSummary
	var summing sync.WaitGroup
	summing.Go(func() {
		cards := contents.Cards()
		summary = BuildSummary{
			Path: p.Path(path), CatalogVersion: options.CatalogVersion, Tools: len(cards),
			PromptTokens: options.TokenModel.Text(index.Prompt(cards)), Warnings: bundle.Warnings(c, contents, cards),
		}
		for _, card := range cards {
			summary.DefinitionTokens += card.Tokens
		}
	})
	archive, err := bundle.Seal(contents)
	summing.Wait()
	if err != nil {
		return nil, err
	}
	summary.Digest = archive.Digest
	return &Built{summary, p, contents, archive}, nil
}

// Write replaces the bundle whole or not at all, and returns its size in bytes.
func (b *Built) Write(ctx context.Context) (int, error) {
	isOurs := func(start []byte) bool {
		return filepath.Ext(b.Path) == ".crib" || bytes.Contains(start, []byte("manifest.json")) && IsBundle(b.Path)
	}
	if err := SpareOthers("-o", b.Path, "a bundle", isOurs); err != nil {
		return 0, err
	}
	// The definitions are in the archive now, and a large catalog needs their memory for the file.
	b.contents = bundle.Contents{}
	data, err := b.archive.Bytes()
	if err != nil {
		return 0, err
	}
	return len(data), b.project.writeFile(ctx, b.Path, data)
}

// Differences says what Write would change. It must not follow Write.
func (b *Built) Differences() ([]bundle.Difference, error) {
	b.project.Step("opening " + b.Path)
	old, err := OpenBundle(b.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return []bundle.Difference{
			{Kind: "bundle", Name: b.Path, Change: "added", Detail: "it has not been built"},
		}, nil
	} else if err != nil {
		return nil, err
	}
	defer old.Close()
	differences, err := bundle.Differences(old, b.contents, b.Digest)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.Path, err)
	}
	return differences, nil
}
