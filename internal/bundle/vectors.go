package bundle

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/engine/crib"
	"github.com/toolcrib/toolcrib/internal/engine/rank"
)

// A vectorKey stands for all that a tool's vector was made from.
type vectorKey [16]byte

// addVectors embeds only the tools that the previous build has no vector for. That makes a rebuild cheap, and gives it
// the same bytes on every processor, whose floats may differ.
func addVectors(members map[string][]byte, documents []rank.Document, options Options) (err error) {
	model, traits := options.Embedder.Model(), index.TraitsOf(options.Embedder)
	kept := previousRows(options.Previous, model)
	options.Progress.Step("embedding", len(documents))
	rows, keys, errs := make([][]byte, len(documents)), make([]vectorKey, len(documents)), make([]error, len(documents))
	parallel.For(len(documents), func(i int) {
		parts := partsOf(&documents[i], traits)
		sum := sha256.Sum256(fmt.Appendf(nil, "%v", parts))
		if keys[i] = vectorKey(sum[:]); kept[keys[i]] != nil {
			rows[i] = kept[keys[i]]
		} else if rows[i], errs[i] = rank.Row(parts, options.Embedder.Embed); errs[i] != nil {
			errs[i] = fmt.Errorf("embedding %s: %w", documents[i][rank.Name][0], errs[i])
		}
		options.Progress.Add(1)
	})
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	// A static model's sums are quick, and the same everywhere.
	if traits.Sentences {
		for _, key := range keys {
			members[rank.VectorKeysMember] = append(members[rank.VectorKeysMember], key[:]...)
		}
	}
	members[rank.VectorsMember], err = rank.EncodeVectors(model.Name, model.Digest, rows)
	return err
}

func partsOf(d *rank.Document, traits index.Traits) (parts []rank.Part) {
	if !traits.Sentences {
		return d.Gists()
	}
	parts = d.Passages(traits.Chinese)
	for i := range parts {
		parts[i].Text = traits.ToolPrompt + parts[i].Text
	}
	return parts
}

// previousRows returns none if the file is missing, damaged or from another model.
func previousRows(path string, model index.Model) map[vectorKey][]byte {
	members, err := crib.ReadMembers(path, rank.VectorKeysMember, rank.VectorsMember)
	if err != nil {
		return nil
	}
	keys := members[rank.VectorKeysMember]
	vectors, err := rank.OpenVectors(members[rank.VectorsMember], len(keys)/len(vectorKey{}))
	if err != nil || vectors.ModelDigest != model.Digest {
		return nil
	}
	rows := map[vectorKey][]byte{}
	for i := range len(keys) / len(vectorKey{}) {
		rows[vectorKey(keys[i*len(vectorKey{}):])] = vectors.Row(i)
	}
	return rows
}
