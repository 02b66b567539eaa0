package clients

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// ErrExtension is the Problem of a server that no change to its entry would let toolcrib start.
var ErrExtension = errors.New("an extension of the editor provides it, so its command is not in the file")

var errNothingToRun = errors.New("its entry has no command or url")

// An entryReader reads one entry in any host's format: their keys differ, but do not clash.
type entryReader struct {
	*layer
	node   *document.Node
	server *Server
}

func (l *layer) readEntry(node *document.Node) *Server {
	s := &Server{
		Name: node.Key, File: l.file.Name, workspace: l.workspace,
		Disabled:   node.Get("disabled").IsTrue() || node.Get("enabled").IsFalse(),
		AlwaysLoad: node.Get("alwaysLoad").IsTrue(),
		files:      map[string]string{}, inputs: map[string]string{},
	}
	r := &entryReader{l, node, s}
	address := r.first("httpUrl", "serverUrl", "url")
	switch {
	case address.Str() != "":
		r.readRemote(address.Text)
	case node.Get("command") != nil:
		r.readLocal()
	case node.Get("settings") != nil || node.Get("source").Str() == "extension":
		r.refuse(ErrExtension)
	default:
		r.refuse(errNothingToRun)
	}
	only := r.first("enabled_tools", "includeTools")
	if only.Is(document.Array) {
		s.onlyTools = append([]string{}, only.Strings()...)
	}
	s.hiddenTools = r.first("disabled_tools", "excludeTools", "disabledTools").Strings()
	return s
}

func (r *entryReader) first(keys ...string) *document.Node {
	for _, key := range keys {
		if value := r.node.Get(key); value != nil {
			return value
		}
	}
	return nil
}

func (r *entryReader) refuse(problem error) { r.server.Problem = cmp.Or(r.server.Problem, problem) }

// decode stores a value of the entry, and refuses one of the wrong type.
func (r *entryReader) decode(value *document.Node, target any) {
	err := r.file.Decode(value, target)
	fault, ok := errors.AsType[*document.Error](err)
	if ok && (r.fromTOML || r.node.Parent() == nil) {
		// The position is in no file: TOML was read as JSON, or two entries were merged.
		fault.Line = 0
	}
	r.refuse(err)
}

// texts reads a map of strings. A null is a variable that the host unsets.
func (r *entryReader) texts(node *document.Node) map[string]string {
	values := map[string]string{}
	r.decode(node, &values)
	for _, member := range node.Members() {
		values[member.Key] = r.translate(values[member.Key], nil)
		if member.Is(document.Null) {
			delete(values, member.Key)
		}
	}
	return values
}

func (r *entryReader) readLocal() {
	entry, holder, program := &r.server.entry, r.node, r.node.Get("command")
	if program.Is(document.Object) {
		holder, program = program, program.Get("path")
	}
	var command, arguments []string
	if program.Is(document.Array) {
		r.decode(program, &command)
	} else {
		command = []string{program.Str()}
	}
	if len(command) == 0 || strings.TrimSpace(command[0]) == "" {
		r.refuse(errNothingToRun)
		return
	}
	r.decode(holder.Get("args"), &arguments)
	entry.Env = r.texts(cmp.Or(holder.Get("env"), holder.Get("environment")))
	for _, word := range slices.Concat(splitProgram(command[0], r.workspace), command[1:], arguments) {
		entry.Command = append(entry.Command, r.translate(word, entry.Env))
	}
	entry.Cwd = r.translate(r.node.Get("cwd").Str(), nil)
	if path := r.node.Get("envFile").Str(); path != "" {
		r.server.envFile = resolve(r.workspace, os.ExpandEnv(r.translate(path, nil)))
	}
	for _, passed := range r.node.Get("env_vars").Elements() {
		name := cmp.Or(passed.Str(), passed.Get("name").Str())
		_, given := entry.Env[name]
		if name != "" && !given {
			entry.Env[name], r.server.optional = "${"+name+"}", append(r.server.optional, name)
		}
	}
}

var shellWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:[^\s"']+|"[^"]*"|'[^']*')+`) })
var quotedPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"([^"]*)"|'([^']*)'`) })

// splitProgram splits "npx -y server", which some hosts accept as a command, but not a path with spaces in it.
func splitProgram(program, workspace string) []string {
	words := shellWord().FindAllString(program, -1)
	for i, word := range words {
		words[i] = quotedPart().ReplaceAllString(word, "$1$2")
	}
	if len(words) == 0 || exists(resolve(workspace, program)) {
		return []string{program}
	}
	isPath := strings.ContainsAny(words[0], `/\$`) && !strings.ContainsAny(program[:1], `"'`)
	info, err := os.Stat(resolve(workspace, words[0]))
	if isPath && (err != nil || info.IsDir()) && !strings.Contains(program, " --") {
		return []string{program}
	}
	return words
}

func (r *entryReader) readRemote(address string) {
	entry := &r.server.entry
	entry.URL, entry.Headers = r.translate(address, nil), r.texts(r.first("headers", "http_headers"))
	for _, header := range r.node.Get("env_http_headers").Members() {
		entry.Headers[header.Key] = "${" + header.Str() + "}"
	}
	variable := r.node.Get("bearer_token_env_var").Str()
	if variable != "" {
		entry.Headers["Authorization"] = "Bearer ${" + variable + "}"
	}
	scheme, _, _ := strings.Cut(address, "://")
	if slices.Contains([]string{"ws", "wss", "unix", "pipe"}, scheme) {
		r.refuse(fmt.Errorf("it is reached over %s://, and toolcrib speaks only stdio and HTTP", scheme))
	}
	if r.node.Get("headersHelper") != nil {
		r.refuse(errors.New("toolcrib does not run its headersHelper; give the URL with --header instead"))
	}
}
