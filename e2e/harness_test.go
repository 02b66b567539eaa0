//go:build e2e

// Package e2e runs the built binary against real servers, clients, a browser and a model.
package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Absolute paths, set by TestMain. Installed packages stay in cacheDir between runs.
var repoRoot, cacheDir, binary string

func TestMain(m *testing.M) {
	if err := buildBinary(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(m.Run())
}

func buildBinary() (err error) {
	if repoRoot, err = filepath.Abs(".."); err != nil {
		return err
	}
	cacheDir = filepath.Join(repoRoot, ".cache", "e2e")
	binary = filepath.Join(cacheDir, "bin", "toolcrib")
	return install(repoRoot, "go", "build", "-o", binary, "./cmd/toolcrib")
}

// install runs a set-up command with the user's own environment, which knows their package registries.
func install(dir, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, output)
	}
	return nil
}

var installing sync.Mutex

// installOnce returns a directory of the cache, which setUp has filled for this list of packages.
func installOnce(t *testing.T, name string, packages []string, setUp func(dir string) error) string {
	t.Helper()
	installing.Lock()
	defer installing.Unlock()
	dir := filepath.Join(cacheDir, name)
	stamp, want := filepath.Join(dir, "installed"), strings.Join(packages, "\n")
	if have, err := os.ReadFile(stamp); err == nil && string(have) == want {
		return dir
	}
	must(t, os.RemoveAll(dir))
	must(t, os.MkdirAll(dir, 0o777))
	must(t, setUp(dir))
	must(t, os.WriteFile(stamp, []byte(want), 0o666))
	return dir
}

// npmInstall installs pinned packages under a name, and returns the directory that holds node_modules.
func npmInstall(t *testing.T, name string, packages ...string) string {
	t.Helper()
	return installOnce(t, "npm-"+name, packages, func(dir string) error {
		return install(dir, "npm", append([]string{"install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund"}, packages...)...)
	})
}

// pipInstall installs pinned packages in a virtual environment of that name, and returns its bin directory.
func pipInstall(t *testing.T, name string, packages ...string) string {
	t.Helper()
	return filepath.Join(installOnce(t, "pip-"+name, packages, func(dir string) error {
		if err := install(dir, "python3", "-m", "venv", dir); err != nil {
			return err
		}
		return install(dir, filepath.Join(dir, "bin", "pip"), append([]string{"install", "--quiet"}, packages...)...)
	}), "bin")
}

// referenceServer returns the program of one of MCP's own servers: filesystem, memory or everything.
func referenceServer(t *testing.T, name string) string {
	t.Helper()
	dir := npmInstall(t, "servers", "@modelcontextprotocol/server-filesystem@2026.8.31",
		"@modelcontextprotocol/server-memory@2026.8.31", "@modelcontextprotocol/server-everything@2026.8.31")
	return filepath.Join(dir, "node_modules", ".bin", "mcp-server-"+name)
}

// command prepares a program to run in dir with a scratch home, telemetry off and the built toolcrib on its path.
func command(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + t.TempDir(), "LANG=C.UTF-8", "DO_NOT_TRACK=1",
	}
	return cmd
}

type output struct{ stdout, stderr string }

// expect runs a command and fails the test unless it exits with status.
func expect(t *testing.T, status int, cmd *exec.Cmd) output {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v, want status %d\nstdout:\n%s\nstderr:\n%s", cmd, err, status, &stdout, &stderr)
	}
	return output{stdout.String(), stderr.String()}
}

// toolcrib runs the built binary in dir and fails the test unless it exits with status.
func toolcrib(t *testing.T, dir string, status int, args ...string) output {
	t.Helper()
	return expect(t, status, command(t, dir, binary, args...))
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
}

func wantContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
