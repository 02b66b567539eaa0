package locate

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/splice"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

// Digests returns, by path, a digest of the part of each file that defines a server's tools: see definingCode.
// Snapshots keep these digests, so a change to how they are made needs a new pull.DigestMethod.
func (c *Code) Digests(server *catalog.Server, sources map[*catalog.Tool]*Source, trust Trust) map[string]string {
	c.parseAll()
	defining := c.definingCode(sources)
	parts := map[string][]string{}
	for file, spans := range defining.spans {
		parts[file.Path] = tokensWithin(file, spans)
	}
	for _, path := range slices.Sorted(maps.Keys(defining.triggers)) {
		parts[path] = append(parts[path], slices.Compact(slices.Sorted(slices.Values(defining.triggers[path])))...)
	}
	for _, path := range slices.Concat(defining.dataFiles, c.opaqueFiles(trust)) {
		parts[path] = []string{c.rawText(path)}
	}
	if trust.Listed && len(sources) < len(server.Tools) {
		// Some tool is made in a way that was not recognised, so any listed code may define it.
		for _, file := range c.trees() {
			parts[file.Path] = tokensWithin(file, []splice.Span{{End: len(file.Text)}})
		}
	}
	maps.Copy(parts, c.sdkRequirements(sources))
	digests := map[string]string{}
	for path, texts := range parts {
		if len(texts) > 0 {
			digests[path] = digestOf(texts)
		}
	}
	return digests
}

func digestOf(texts []string) string {
	sum := sha256.New()
	for _, text := range texts {
		sum.Write([]byte(strings.ReplaceAll(text, "\r\n", "\n") + "\x00"))
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

func tokensWithin(file *syntax.File, spans []splice.Span) (texts []string) {
	slices.SortFunc(spans, func(a, b splice.Span) int { return a.Start - b.Start })
	coveredTo := 0
	for _, token := range file.Canonical() {
		for len(spans) > 0 && spans[0].Start <= token.Start {
			coveredTo = max(coveredTo, spans[0].End)
			spans = spans[1:]
		}
		if token.Start < coveredTo {
			texts = append(texts, token.Text)
		}
	}
	return texts
}

// opaqueFiles returns the files that count whole since they cannot be parsed: all that are listed, and any other that
// speaks of tools.
func (c *Code) opaqueFiles(trust Trust) []string {
	return slices.DeleteFunc(slices.Clone(c.paths), func(path string) bool {
		return c.file(path).tree != nil || isTest(path) || !trust.Listed && !mayDeclareTools(c.rawText(path))
	})
}

// rawText returns a file's text or, if it is not Unicode, its bytes.
func (c *Code) rawText(path string) string {
	file := c.file(path)
	if file == nil {
		file = c.read(path)
	}
	if file.text != nil {
		return file.text.Text
	}
	info, err := os.Stat(path)
	if err != nil || info.Size() > syntax.MaxBytes {
		return ""
	}
	// A file that cannot be read counts as empty.
	data, _ := os.ReadFile(path)
	return string(data)
}

// sdkRelease matches the name of an MCP SDK and its major and minor version, in a project file or a Python lock file.
var sdkRelease = regexp.MustCompile(`(?m)(?:^|["'\s])(@modelcontextprotocol/(?:sdk|server)|fastmcp|mcp|` +
	`github\.com/mark3labs/mcp-go|github\.com/modelcontextprotocol/go-sdk)` +
	`(?:\[[\w,]*\])?(?:"\s*version)?["\s:=<>~^]+v?(\d+\.\d+)`)

// sdkRequirements returns the SDK releases that each project file asks for. An SDK writes the schemas and the default
// hints of the tools that it makes, so a new release can change them. It passes on a written-out definition as it is.
func (c *Code) sdkRequirements(sources map[*catalog.Tool]*Source) map[string][]string {
	requirements := map[string][]string{}
	isMadeBySDK := func(s *Source) bool { return !s.IsDeclared() || s.declaration.idiom != listed }
	if len(sources) > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(sources)), isMadeBySDK) {
		return requirements
	}
	isLocked := false
	names := []string{"package.json", "go.mod", "uv.lock", "poetry.lock", "pyproject.toml", "requirements.txt"}
	for _, name := range names {
		path := c.name(filepath.Join(c.root, name))
		// A lock file that Git ignores would be in one checkout and not in another.
		isLock := strings.HasSuffix(name, ".lock")
		if isLocked || !IsOwn(c.root, path) || isLock && c.gitIgnores(name) {
			continue
		}
		isLocked = isLock
		for _, match := range sdkRelease.FindAllStringSubmatch(c.rawText(path), -1) {
			isImported := func(d *Declaration) bool { return strings.Contains(d.site.File.Text, match[1]) }
			if name != "go.mod" || slices.ContainsFunc(c.declarations, isImported) {
				requirements[path] = append(requirements[path], match[1]+" "+match[2])
			}
		}
	}
	return requirements
}

// gitIgnores goes by the patterns for a plain file name in the project's .gitignore files.
func (c *Code) gitIgnores(name string) bool {
	for line := range strings.Lines(c.rawText(filepath.Join(c.root, ".gitignore"))) {
		if ignored, _ := filepath.Match(strings.TrimPrefix(strings.TrimSpace(line), "/"), name); ignored {
			return true
		}
	}
	return false
}

// Unserved returns the files that declare, in the way of an SDK, a tool that a server does not have.
func (c *Code) Unserved(server *catalog.Server, sources map[*catalog.Tool]*Source) (paths []string) {
	served := map[string]bool{}
	for _, tool := range server.Tools {
		served[tool.Name] = true
		source := sources[tool]
		if source != nil && source.declaration != nil {
			served[source.declaration.name] = true
		}
	}
	for _, d := range c.declarations {
		if d.idiom != wrapped && !served[d.name] && !isTest(d.site.File.Path) {
			paths = append(paths, d.site.File.Path)
		}
	}
	return slices.Compact(paths)
}
