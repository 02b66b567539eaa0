package manifest

import (
	"fmt"
	"hash/maphash"
	"os"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

func sizeOf(inputs []*input) (bytes int64) {
	for _, in := range inputs {
		info, err := os.Stat(in.path)
		if err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

// dropTree reduces the server of a file to an outline, unless other files may hold more of that server.
func dropTree(in *input) {
	mayBePart := in.lone || in.configured != "" && in.walked
	if in.err != nil || mayBePart || in.path == "-" {
		return
	}
	// A pipe can be read only once.
	info, err := os.Stat(in.path)
	if err == nil && info.Mode().IsRegular() {
		in.server.DropTree(rereader{in.path, maphash.String(textSeed, in.server.File.Text)})
	}
}

var textSeed = maphash.MakeSeed()

type rereader struct {
	path string
	hash uint64
}

func (r rereader) Text() (string, error) {
	text, err := document.ReadText(r.path)
	if err == nil && maphash.String(textSeed, text) != r.hash {
		return "", fmt.Errorf("%s changed while it was being read; run the command again", r.path)
	}
	return text, err
}

func (r rereader) Server() (*catalog.Server, error) {
	text, err := r.Text()
	if err != nil {
		return nil, err
	}
	file, err := document.ParseText(r.path, text)
	if err != nil {
		return nil, err
	}
	server, _, err := extract(file)
	return server, err
}
