package clients

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

const (
	geminiTrusted    = "TRUST_FOLDER"
	geminiDistrusted = "DO_NOT_TRUST"
)

// approves reports whether the host starts one of the project's servers without asking.
func (in *installation) approves(server string) bool {
	if in.name != claudeCode || in.vouched {
		return in.trusted
	}
	return slices.ContainsFunc(in.believed(), func(l *layer) bool {
		return filepath.Base(l.file.Name) != claudeProject &&
			(l.root.Get("enableAllProjectMcpServers").IsTrue() ||
				slices.Contains(l.root.Get("enabledMcpjsonServers").Strings(), server))
	})
}

// nearest returns the member whose key is the deepest folder that holds the workspace and is not above top.
func (in *installation) nearest(
	members []*document.Node,
	top string,
	folder func(*document.Node) string,
) (found *document.Node) {
	holds := func(outer, inner string) bool {
		_, inside := realpath.Within(outer, inner)
		return inside
	}
	for _, member := range members {
		// A relative key would mean whichever project is open.
		path := realpath.Of(folder(member))
		if filepath.IsAbs(member.Key) && holds(path, in.workspace) && (top == "" || holds(top, path)) {
			found, top = member, path
		}
	}
	return found
}

// projectSettings returns what the user's files say of the workspace, or of a folder above it in its repository.
func (in *installation) projectSettings() *document.Node {
	var projects []*document.Node
	for _, l := range in.user {
		projects = append(projects, l.root.Get("projects").Members()...)
	}
	return in.nearest(
		projects,
		cmp.Or(realpath.Repository(in.workspace), in.workspace),
		func(project *document.Node) string { return project.Key },
	)
}

func claudeTrusts(in *installation) bool {
	return in.projectSettings().Get("hasTrustDialogAccepted").IsTrue()
}

func codexTrusts(in *installation) bool {
	return in.projectSettings().Get("trust_level").Str() == "trusted"
}

func geminiTrusts(in *installation) bool { return strings.HasPrefix(in.geminiRule(), "TRUST_") }

// geminiRule returns Gemini CLI's verdict on the workspace, or "" if it would ask.
func (in *installation) geminiRule() string {
	switch os.Getenv("GEMINI_CLI_TRUST_WORKSPACE") {
	case "true":
		return geminiTrusted
	case "false":
		return geminiDistrusted
	}
	var folders []*document.Node
	for _, l := range in.user {
		if l.root.Get("security", "folderTrust", "enabled").IsFalse() {
			return geminiTrusted
		}
		folders = append(folders, l.root.Members()...)
	}
	return in.nearest(folders, "", func(rule *document.Node) string {
		if rule.Str() == "TRUST_PARENT" {
			return filepath.Dir(rule.Key)
		}
		return rule.Key
	}).Str()
}

// keepOutOfProject stops the user's own servers from running the code of a project that is not trusted, as python -m
// and npx would if they started there. They start in the home directory, unless the user set them up for this project.
// Gemini CLI starts no server at all in a folder that it has been told not to trust.
func (in *installation) keepOutOfProject(servers []*Server) {
	forProject := map[string]bool{}
	for _, l := range in.local() {
		for _, entry := range l.entries() {
			forProject[entry.Key] = true
		}
	}
	for _, l := range in.project {
		for _, entry := range l.entries() {
			forProject[entry.Key] = forProject[entry.Key] || in.approves(entry.Key)
		}
	}
	home, err := os.UserHomeDir()
	startsNone := err != nil || in.name == gemini && in.geminiRule() == geminiDistrusted
	for _, server := range servers {
		switch {
		case startsNone:
			server.Unapproved = true
		case !forProject[server.Name]:
			server.startDir = home
		}
	}
}

func zedTrusts(in *installation) bool {
	return slices.ContainsFunc(
		in.user,
		func(l *layer) bool { return l.root.Get("session", "trust_all_worktrees").IsTrue() },
	)
}
