//go:build pinned

// Package pinned keeps the chosen libraries in go.mod until the code that imports them lands.
package pinned

import (
	_ "github.com/blevesearch/bleve/v2"
	_ "github.com/blevesearch/snowballstem/english"
	_ "github.com/bmatcuk/doublestar/v4"
	_ "github.com/chromedp/chromedp"
	_ "github.com/dlclark/regexp2/v2"
	_ "github.com/go-json-experiment/json"
	_ "github.com/joho/godotenv"
	_ "github.com/klauspost/compress/flate"
	_ "github.com/modelcontextprotocol/go-sdk/mcp"
	_ "github.com/natefinch/atomic"
	_ "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	_ "github.com/pelletier/go-toml/v2"
	_ "github.com/pkoukk/tiktoken-go"
	_ "github.com/pkoukk/tiktoken-go-loader"
	_ "github.com/rivo/uniseg"
	_ "github.com/rogpeppe/go-internal/testscript"
	_ "github.com/santhosh-tekuri/jsonschema/v6"
	_ "github.com/spf13/cobra"
	_ "go.yaml.in/yaml/v4"
	_ "golang.org/x/sync/errgroup"
	_ "golang.org/x/term"
	_ "golang.org/x/text/encoding/unicode"
	_ "pgregory.net/rapid"
)
