package rest

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// Respellings holds the name in a tool of each parameter that its API spells otherwise, by the API's name.
type Respellings map[string]string

// RespellingsOf reads them from a tool's definition. A name that is also one of the tool's own, or that several
// parameters have, is left out.
func RespellingsOf(definition *document.Node) Respellings {
	arguments := definition.Get("_meta", MetaKey, "arguments").Members()
	var found Respellings
	uses := map[string]int{}
	for _, argument := range arguments {
		uses[argument.Key]++
		uses[argument.Get("name").Str()]++
	}
	for _, argument := range arguments {
		if name := argument.Get("name").Str(); name != "" && uses[name] == 1 {
			if found == nil {
				found = Respellings{}
			}
			found[name] = argument.Key
		}
	}
	return found
}

// InTool returns the tool's name for a parameter, or for a path that starts with one, as a config may give it.
func (r Respellings) InTool(path string) string {
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		if key, isRespelled := r[path[:end]]; isRespelled {
			return key + path[end:]
		}
	}
	return path
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// PointerInAPI returns a JSON Pointer into a tool with the API's name for the parameter, as a baseline may have it.
func (r Respellings) PointerInAPI(pointer string) string {
	const parameters = "/inputSchema/properties/"
	for name, key := range r {
		below, found := strings.CutPrefix(pointer, parameters+pointerEscapes.Replace(key))
		if found && (below == "" || below[0] == '/') {
			return parameters + pointerEscapes.Replace(name) + below
		}
	}
	return pointer
}
