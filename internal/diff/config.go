// Package diff says what changed between two catalogs, and how much it matters.
package diff

// Config is the diff section of toolcrib.yaml.
type Config struct{}
