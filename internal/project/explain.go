package project

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project/config"
	"github.com/toolcrib/toolcrib/internal/source/clients"
)

// A larger file is not read a second time just to word its error better.
const largestHostConfig = 32 << 20

// explain returns a better reason than the reader's why a path holds no catalog, if it knows one.
func (c *chooser) explain(path string) error {
	info, err := os.Stat(path)
	name := c.owners.Of(path)
	switch {
	case path == "-":
	case err != nil && name != "" && c.isLive(name):
		return fmt.Errorf("%s has no snapshot at %s yet; run: toolcrib pull %s", name, path, name)
	case err != nil && name != "":
		return fmt.Errorf(
			"%s has no manifest at %s, and the config gives no command or url to pull one from",
			name,
			path,
		)
	case err != nil:
		return c.explainMissing(path)
	case !info.Mode().IsRegular():
	case IsBundle(path):
		return fmt.Errorf("%s is a bundle, not a source; give the files that it was built from\n"+
			"To list its tools, use index show; to compare it, diff OLD NEW", path)
	case filepath.Base(path) == config.FileName || c.Config.File != nil && isSameFile(path, c.Config.File.Name):
		return fmt.Errorf("%s is a config, not a catalog; name it with --config", path)
	case info.Size() <= largestHostConfig:
		return startsNothing(path)
	}
	return nil
}

func (c *chooser) explainMissing(path string) error {
	program, _, _ := strings.Cut(path, " ")
	if _, err := exec.LookPath(program); err == nil {
		return fmt.Errorf("%s: no such file or directory; to start a server, put its command after --", program)
	}
	if slices.Contains(clients.Names(), path) {
		return fmt.Errorf("%s: no such file or directory; for that host's servers, pass --client %s", path, path)
	}
	if nearest, found := suggest.Nearest(path, c.Config.ServerNames()); found {
		return fmt.Errorf("%s: no such file, directory or configured server; did you mean %q?", path, nearest)
	}
	return nil
}

// startsNothing returns what to do with a host's list of servers, and nil if the file is not one.
func startsNothing(path string) error {
	listed, err := clients.Read(path)
	if err != nil && !errors.Is(err, clients.ErrNoServers) && strings.EqualFold(filepath.Ext(path), ".toml") {
		return err
	} else if len(listed) == 0 {
		return nil
	}
	return fmt.Errorf(
		"%s lists %s, not tools, and only pull starts what a file names. If you trust it, run:\n  toolcrib "+
			"pull %s -o catalog\nand then give this command the directory catalog",
		path,
		term.Count(len(listed), "MCP server"),
		shellQuote(path),
	)
}

func (c *chooser) noTools(servers []*catalog.Server) error {
	var names []string
	for _, server := range servers {
		names = append(names, server.Name)
	}
	if len(names) > 0 {
		return fmt.Errorf("no tools found in %s", term.List(names, 5))
	}
	problems := []error{fmt.Errorf("no tools found in %s", term.List(c.paths, 5))}
	for _, path := range c.paths {
		for _, file := range clients.FilesIn(path) {
			problems = append(problems, startsNothing(file))
		}
	}
	return errors.Join(problems...)
}

// shellQuote makes a path one word of a command that the user may paste.
func shellQuote(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if strings.ContainsFunc(filepath.ToSlash(path), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-:", r)
	}) {
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return path
}
