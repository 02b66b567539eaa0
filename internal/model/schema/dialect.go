package schema

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Dialect is a version of JSON Schema or, with several bits set, a set of them.
type Dialect uint8

// The dialects.
const (
	Draft04 Dialect = 1 << iota
	Draft06
	Draft07
	Draft2019
	Draft2020

	since2019   = Draft2019 | Draft2020
	since07     = Draft07 | since2019
	since06     = Draft06 | since07
	allDialects = Draft04 | since06
)

// String names a single dialect.
func (d Dialect) String() string {
	switch d {
	case Draft04:
		return "draft-04"
	case Draft06:
		return "draft-06"
	case Draft07:
		return "draft-07"
	case Draft2019:
		return "2019-09"
	}
	return "2020-12"
}

// DialectOf returns the dialect that a schema declares. If it declares none that is known, that is MCP's default,
// 2020-12.
func DialectOf(root *document.Node) Dialect {
	if dialect := dialectAt(root.Get("$schema").Str()); dialect != 0 {
		return dialect
	}
	return Draft2020
}

// dialectAt returns the dialect whose meta-schema has that URL, or 0.
func dialectAt(url string) Dialect {
	switch strings.TrimPrefix(strings.TrimPrefix(strings.TrimSuffix(url, "#"), "http://"), "https://") {
	case "json-schema.org/draft-04/schema":
		return Draft04
	case "json-schema.org/draft-06/schema":
		return Draft06
	case "json-schema.org/draft-07/schema":
		return Draft07
	case "json-schema.org/draft/2019-09/schema":
		return Draft2019
	case "json-schema.org/draft/2020-12/schema", "json-schema.org/schema":
		return Draft2020
	}
	return 0
}
