// Package crib is the container of a bundle: which members the zip holds and how the digest covers them.
// docs/internals/bundle-format.md is its specification. It knows nothing of what cards or definitions mean.
package crib

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// Format is the newest version that this package reads. It writes the oldest that can hold the contents.
	Format = 3
	// CardEdition counts the changes in what cards state. The first had no number, and left out what a tool's _meta
	// asks of hosts.
	CardEdition = 2
	// BlockLength is how many definitions share a member. Compressed singly they take twice the room.
	BlockLength = 16
	// MaxSize is the default limit on the file, on all that opening unpacks, and on one block of definitions.
	MaxSize = 256 << 20
	// CardsMember names the member that holds the cards.
	CardsMember = "cards.json"

	manifestMember = "manifest.json"
	blankDigest    = "sha256:0000000000000000000000000000000000000000000000000000000000000000"
)

// The ways in which a bundle is refused. Package index documents them.
var (
	ErrCorrupt        = errors.New("damaged bundle")
	ErrTooLarge       = errors.New("bundle too large")
	ErrNewerFormat    = errors.New("bundle format too new")
	ErrDigestMismatch = errors.New("not the expected bundle")
)

// Corrupt returns an ErrCorrupt with its cause.
func Corrupt(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrCorrupt, fmt.Errorf(format, args...))
}

// Header is the part of the manifest that describes the catalog.
type Header struct {
	CatalogVersion string              `json:"catalog_version,omitempty"`
	Slim           bool                `json:"slim,omitzero"`
	CardEdition    int                 `json:"card_edition,omitzero"`
	TokenModel     string              `json:"token_model,omitempty"`
	Approver       string              `json:"approver,omitempty"`
	Routes         jsontext.Value      `json:"routes"`
	Roles          map[string][]string `json:"roles"`
}

// Manifest is the root of trust: it holds a checksum of everything else, and the digest is a checksum of it.
type Manifest struct {
	Format int    `json:"format"`
	Digest string `json:"digest"`
	Tools  int    `json:"tools"`
	Header
	Members map[string]Seal `json:"members"`
	// Blocks seal only each block's first line, which in turn lists a checksum for each definition.
	Blocks []Seal `json:"definitions"`
}

// Seal describes a member's unpacked bytes, so that the digest does not depend on the compressor.
type Seal struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

func blockName(block int) string { return "definitions/" + strconv.Itoa(block) + ".jsonl" }

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// digestOf hashes a manifest with the digest that it states blanked out.
func digestOf(manifest []byte, stated string) string {
	return "sha256:" + checksum(bytes.Replace(manifest, []byte(stated), []byte(blankDigest), 1))
}
