package rest

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Variables returns the names in a path's braces, without the marks of a variable that may hold slashes.
func Variables(path string) []string {
	var names []string
	for _, rest := range strings.Split(path, "{")[1:] {
		name, _, _ := strings.Cut(rest, "}")
		names = append(names, strings.Trim(name, "+*"))
	}
	return names
}

// pathValue writes an argument for its place in the path.
func pathValue(argument Argument, name string, value *document.Node) (string, error) {
	text, err := argument.expand(name, value, escape)
	switch {
	case err != nil:
		return "", err
	case text == "":
		return "", errors.New("it cannot be empty, since it is a part of the path")
	case argument.OneSegment && strings.Contains(text, "%2F"):
		return "", errors.New(`it cannot hold "/", which could lead to another operation`)
	}
	return text, nil
}

// fillPath puts encoded values in the place of a path's variables, and returns the path encoded.
func fillPath(template string, values map[string]string) (string, error) {
	var path strings.Builder
	for rest := "/" + strings.TrimPrefix(template, "/"); rest != ""; {
		literal, variable, isOpened := strings.Cut(rest, "{")
		path.WriteString(escapeLiteral(literal))
		if !isOpened {
			break
		}
		variable, rest, _ = strings.Cut(variable, "}")
		name := strings.Trim(variable, "+*")
		value, isGiven := values[name]
		if !isGiven {
			return "", fmt.Errorf("the path needs a value for %q", name)
		}
		if name != variable {
			value = strings.ReplaceAll(value, "%2F", "/")
		}
		path.WriteString(value)
	}
	if leavesItsPlace(path.String()) {
		return "", errors.New(`a part of the path cannot be "." or ".."`)
	}
	return path.String(), nil
}

// escapeLiteral encodes what a description has left unencoded in a path.
func escapeLiteral(literal string) string {
	plain, err := url.PathUnescape(literal)
	if err != nil {
		plain = literal
	}
	return (&url.URL{Path: plain, RawPath: literal}).EscapedPath()
}

// leavesItsPlace reports whether some server would take a segment of an encoded path for "." or "..". Servers differ:
// some decode it first, some take a backslash for a slash, and some drop what follows a semicolon.
func leavesItsPlace(path string) bool {
	decoded, _ := url.PathUnescape(path)
	isSlash := func(r rune) bool { return r == '/' || r == '\\' }
	return slices.ContainsFunc(strings.FieldsFunc(decoded, isSlash), func(segment string) bool {
		segment, _, _ = strings.Cut(segment, ";")
		return segment == "." || segment == ".."
	})
}
