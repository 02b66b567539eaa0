package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/atomicfile"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/model/notes"
)

// The corpus keeps a model's notes on other people's servers. In place of each quotation they have where it stands, as
// "TOOL POINTER START END", so that none of those people's words are in this repository. POINTER ends in "#" for a key,
// and the offsets are in bytes of the text as notes.Loosen writes it.

// A converter turns a quotation of one of some tools into its place, or a place into its quotation.
type converter func(tools []*catalog.Tool, quote string) string

func placeOf(tools []*catalog.Tool, quote string) string {
	for i, tool := range tools {
		place, found := notes.Find(tool, quote)
		if !found {
			continue
		}
		pointer := strings.ReplaceAll(place.Node.PointerFrom(tool.Definition), " ", "%20")
		if place.InKey {
			pointer += "#"
		}
		loose := notes.LoosenQuote(quote)
		start := strings.Index(notes.Loosen(place.Text()), loose)
		return fmt.Sprint(i, " ", pointer, " ", start, start+len(loose))
	}
	return ""
}

// quoteAt returns a text that is in no tool if the place is gone, so that what rests on it is dropped.
func quoteAt(tools []*catalog.Tool, place string) string {
	var i, start, end int
	var pointer string
	if _, err := fmt.Sscan(place, &i, &pointer, &start, &end); err != nil || i >= len(tools) {
		return place
	}
	pointer, inKey := strings.CutSuffix(strings.ReplaceAll(pointer, "%20", " "), "#")
	node := tools[i].Definition
	for _, step := range strings.Split(pointer, "/")[1:] {
		node = node.Child(document.UnescapePointer(step))
	}
	if node == nil {
		return place
	}
	text := notes.Loosen(notes.Place{Node: node, InKey: inKey}.Text())
	if start < 0 || end > len(text) {
		return place
	}
	return text[start:end]
}

// convertNotes copies the notes on the servers in some files from one folder to another, and returns the files that
// have any.
func convertNotes(files []string, from, to string, convert converter) (noted []string, err error) {
	servers, err := new(manifest.Reader).Read(files...)
	if err != nil {
		return nil, err
	}
	set, err := notes.Open(from, catalog.New(servers...))
	if err != nil {
		return nil, err
	}
	for _, server := range servers {
		file := set.Files[server.Name]
		if _, err := os.Stat(notes.Path(from, server.Name)); err != nil {
			continue
		}
		noted = append(noted, server.File.Name)
		for _, tool := range set.Readable(server) {
			entry := set.Entry(tool)
			if entry != nil && entry.Quote != "" {
				entry.Quote = convert([]*catalog.Tool{tool}, entry.Quote)
			}
		}
		for i := range file.Findings {
			finding := &file.Findings[i]
			finding.Quote = convert(set.Members(server.Name, finding.Group), finding.Quote)
			// A reason may quote the tool too.
			finding.Reason = ""
		}
		text, err := file.JSON()
		if err := errors.Join(err, atomicfile.Write(notes.Path(to, server.Name), text)); err != nil {
			return nil, err
		}
	}
	return noted, nil
}

// storedNotes returns where the corpus keeps the notes on a folder of catalogs.
func storedNotes(corpus, folder string) string {
	return filepath.Join(corpus, "notes", filepath.Base(folder))
}
