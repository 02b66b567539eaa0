//go:build e2e

package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"testing"
)

// withoutInstalled hides node_modules.
type withoutInstalled struct{ fs.FS }

func (w withoutInstalled) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "node_modules" }), err
}

// sourceRepository copies what a build needs, uncommitted edits too, into a repository tagged v1.2.3.
func sourceRepository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	entries, err := os.ReadDir(repoRoot)
	must(t, err)
	for _, entry := range entries {
		from, to := filepath.Join(repoRoot, entry.Name()), filepath.Join(dir, entry.Name())
		switch name := entry.Name(); {
		case name[0] == '.' && entry.IsDir() && name != ".ci", name == ".git", name == "bin", name == "dist":
		case name == "packages":
			must(t, os.CopyFS(to, withoutInstalled{os.DirFS(from)}))
		case entry.IsDir():
			must(t, os.CopyFS(to, os.DirFS(from)))
		default:
			writeFile(t, to, contentOf(from))
		}
	}
	git(t, dir, "init", "-q")
	git(t, dir, "remote", "add", "origin", "https://github.com/toolcrib/toolcrib")
	commitAll(t, dir)
	git(t, dir, "tag", "v1.2.3")
	return dir
}

func TestPreCommitHooks(t *testing.T) {
	preCommit := filepath.Join(pipInstall(t, "pre-commit", "pre-commit==4.7.0"), "pre-commit")
	dir, _ := ordersRepository(t)
	writeFile(t, filepath.Join(dir, ".pre-commit-config.yaml"), fmt.Sprintf(
		"repos:\n- repo: %s\n  rev: v1.2.3\n  hooks: [{id: toolcrib-lint}, {id: toolcrib-diff}, {id: toolcrib-lint-system}, {id: toolcrib-diff-system}]\n", sourceRepository(t)))
	expect(t, 0, command(t, dir, preCommit, "install"))
	settings := append(goSettings(t), "PRE_COMMIT_HOME="+t.TempDir())
	commit := func(status int, old, now string) string {
		replaceIn(t, filepath.Join(dir, "catalog/shop.json"), old, now)
		git(t, dir, "add", "-A")
		cmd := command(t, dir, "git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "change")
		cmd.Env = append(cmd.Env, settings...)
		return expect(t, status, cmd).stderr
	}
	if passed := regexp.MustCompile(`(?m)^toolcrib .*Passed$`).FindAllString(commit(0, "lines and total", "lines, total and state"), -1); len(passed) != 4 {
		t.Errorf("these passed: %q", passed)
	}
	refused := commit(1, "order_get", "order get!")
	wantContains(t, refused, "hook id: toolcrib-lint\n", "hook id: toolcrib-diff\n", "hook id: toolcrib-lint-system", "hook id: toolcrib-diff-system", "error[", "tool-renamed")
}

// The release is for this machine alone: make check compiles for the other systems.
func TestASnapshotReleaseDoesTheJobThroughTheAction(t *testing.T) {
	source := sourceRepository(t)
	expect(t, 0, command(t, source, "goreleaser", "check"))
	config := filepath.Join(source, ".goreleaser.yaml")
	replaceIn(t, config, regexp.MustCompile(`targets: .*`).FindString(contentOf(config)), "targets: ["+runtime.GOOS+"_"+runtime.GOARCH+"]")
	writeFile(t, config, contentOf(config)+"snapshot: {version_template: 1.2.3}\n")
	// The programs that pack are installed already, and the packages too are this machine's alone.
	replaceIn(t, config, "--all ", "")
	for _, installed := range []string{".cache/devtools", "packages/npm/node_modules"} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(source, installed)), 0o777))
		must(t, os.Symlink(filepath.Join(repoRoot, installed), filepath.Join(source, installed)))
	}
	release := command(t, source, "goreleaser", "release", "--snapshot", "--clean")
	release.Env = append(release.Env, goSettings(t)...)
	expect(t, 0, release)
	wantContains(t, contentOf(filepath.Join(source, "dist/checksums.txt")), "toolcrib-1.2.3-py3-none-", "toolcrib-1.2.3.tgz")
	mirror := httptest.NewServer(http.StripPrefix("/v1.2.3", http.FileServer(http.Dir(filepath.Join(source, "dist")))))
	defer mirror.Close()

	workspace := t.TempDir()
	must(t, os.CopyFS(workspace, os.DirFS(filepath.Join(repoRoot, "examples/shop"))))
	pinned := job{
		with: map[string]string{"version": "", "download-url": mirror.URL}, ref: "v1.2.3",
		env: []string{
			"RUNNER_OS=" + map[string]string{"linux": "Linux", "darwin": "macOS"}[runtime.GOOS],
			"RUNNER_ARCH=" + map[string]string{"amd64": "X64", "arm64": "ARM64"}[runtime.GOARCH],
		},
	}
	unpacked := pinned.run(t, workspace, 0, "").path
	released := func(args ...string) string {
		return expect(t, 0, command(t, workspace, filepath.Join(unpacked, "toolcrib"), args...)).stdout
	}
	wantContains(t, released("--version"), "v1.2.3")
	wantContains(t, released("tokens"), "o200k")
	released("index", "build", "-o", "shop.crib")
	wantContains(t, released("search", "shop.crib", "where is my package", "--route", "support", "--role", "clerk"), "orders/shipment_track")
	for _, file := range []string{"completions/toolcrib.bash", "completions/toolcrib.zsh", "completions/toolcrib.fish", "completions/toolcrib.ps1", "docs/reference/ci.md"} {
		wantContains(t, contentOf(filepath.Join(unpacked, file)), "toolcrib")
	}

	writeFile(t, filepath.Join(source, "dist", fmt.Sprintf("toolcrib_1.2.3_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH)), "something else")
	wantContains(t, pinned.run(t, workspace, 2, "Install toolcrib").log, "does not match its checksum")
}
