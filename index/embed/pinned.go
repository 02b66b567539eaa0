package embed

import (
	"cmp"
	"errors"
	"os"
	"strings"
)

// The models that the manual recommends. Each is downloaded at the revision that was measured, unless another is named.
const (
	English      = "sentence-transformers/all-MiniLM-L6-v2"
	Multilingual = "ibm-granite/granite-embedding-107m-multilingual"
)

// A pin is a model's measured revision, and the digest of the model at that revision.
type pin struct{ revision, digest string }

var pins = map[string]pin{
	English: {
		"1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
		"sha256:fd6208a01b85719c1aa4ecc6d8c9e805be1ded70367aa691867c215f36452222",
	},
	Multilingual: {
		"d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
		"sha256:a55d3974ae1365457c34cdf39fb47ecb64b1d28b5e27b467ced352a85e7bce67",
	},
	"ibm-granite/granite-embedding-30m-english": {
		"9b5b096411652ec1189c68fcfb90d0a82c5b45af",
		"sha256:08e674a3eebaa6c90ed76ca8b16666a3865b78cde01e35d0ced9a8e564887160",
	},
	"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": {
		"e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
		"sha256:f290f5326605014b0eef114627de3057793143b317f5982f015b5c16b53a08ea",
	},
}

// nameAndRevision splits "owner/name@revision". The revision is by default the pinned one, or else main.
func nameAndRevision(model string) (name, revision string) {
	name, revision, _ = strings.Cut(model, "@")
	return name, cmp.Or(revision, pins[name].revision, "main")
}

// loadNamed loads a model of the hub from a folder. It refuses the files of a pinned revision if they are not the right
// ones.
func loadNamed(folder, model string) (*Model, error) {
	loaded, err := LoadFS(os.DirFS(folder), model)
	if err != nil {
		return nil, err
	}
	name, revision := nameAndRevision(model)
	pinned := pins[name]
	if pinned.revision == revision && pinned.digest != loaded.identity.Digest {
		return nil, errors.New(
			"its files are damaged or are another model's, since they lack the digest of that revision")
	}
	return loaded, nil
}
