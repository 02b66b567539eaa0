package locate

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/source/syntax"
)

const (
	scriptSDK = "@modelcontextprotocol/sdk"
	goSDK     = "github.com/modelcontextprotocol/go-sdk"
)

// firstReleases holds the release from which each SDK takes a field in the way that an edit writes it.
var firstReleases = []struct {
	language   syntax.Language
	sdk, field string
	release    string
}{
	{syntax.Python, "mcp", "annotations", "1.7.0"},
	{syntax.Python, "mcp", "title", "1.10.0"},
	{syntax.Python, "fastmcp", "annotations", "2.2.7"},
	{syntax.Python, "fastmcp", "title", "2.10.0"},
	{syntax.TypeScript, scriptSDK, "annotations", "1.11.0"},
	{syntax.TypeScript, scriptSDK, "title", "1.13.0"},
	{syntax.Go, "github.com/mark3labs/mcp-go", "annotations", "0.27.0"},
	{syntax.Go, goSDK, "inputSchema", "1.0.0"},
}

// takes reports false if the project has a release of its SDK that is too old for a field, so that the edit would break
// it.
func (d *Declaration) takes(field string) bool {
	for _, first := range firstReleases {
		if first.language != d.site.File.Language || first.field != field {
			continue
		}
		key := [2]string{filepath.Dir(d.site.File.Path), first.sdk}
		if _, known := d.releases[key]; !known {
			d.releases[key] = d.release(key[0], first.sdk, first.language)
		}
		used := numbersOf(d.releases[key])
		if used != nil && slices.Compare(used, numbersOf(first.release)) < 0 {
			return false
		}
	}
	return true
}

// release returns the version of a package that is installed, else locked, else asked for nearest to dir, or "".
func (c *Code) release(dir, name string, language syntax.Language) string {
	if language == syntax.Go {
		_, version := c.goModule(dir, name)
		return version
	}
	lookUps := []func(dir, name string) string{installedInPython, pinnedInPython}
	if language == syntax.TypeScript {
		lookUps = []func(dir, name string) string{installedInNode, askedInNode}
	}
	for _, lookUp := range lookUps {
		for _, above := range c.upFrom(dir) {
			if version := lookUp(above, name); version != "" {
				return version
			}
		}
	}
	return ""
}

// textAt is empty for what is no readable file.
func textAt(steps ...string) (text string) {
	path := filepath.Join(steps...)
	if isFile(path) {
		text, _ = document.ReadText(path)
	}
	return text
}

func installedInPython(dir, name string) string {
	for _, packages := range []string{"*venv/lib/python*/site-packages", "*venv/Lib/site-packages"} {
		found, _ := filepath.Glob(filepath.Join(dir, packages, name+"-*.dist-info"))
		if len(found) > 0 {
			return strings.TrimPrefix(filepath.Base(found[0]), name)
		}
	}
	return ""
}

func pinnedInPython(dir, name string) string {
	pin := regexp.MustCompile(
		`(?m)(?:^name = "` + name + `"\s+version = "|(?:^|["'])` + name + `(?:\[[\w, ]*\])? *== *)([\d.]+)`,
	)
	for _, file := range []string{"uv.lock", "poetry.lock", "requirements.txt", "pyproject.toml"} {
		if match := pin.FindStringSubmatch(textAt(dir, file)); match != nil {
			return match[1]
		}
	}
	return ""
}

func installedInNode(dir, name string) string {
	settings, _ := document.ParseValue("package.json", []byte(textAt(dir, "node_modules", name, "package.json")))
	return settings.Get("version").Str()
}

func askedInNode(dir, name string) string {
	settings, _ := document.ParseValue("package.json", []byte(textAt(dir, "package.json")))
	return settings.Get("dependencies", name).Str()
}

// numbersOf returns the first three numbers in a version, or nil if it has none.
func numbersOf(version string) []int {
	fields := strings.FieldsFunc(version, func(r rune) bool { return r < '0' || r > '9' })
	if len(fields) == 0 {
		return nil
	}
	numbers := make([]int, 3)
	for i := range min(len(fields), len(numbers)) {
		// One that is too large counts as the largest.
		numbers[i], _ = strconv.Atoi(fields[i])
	}
	return numbers
}
