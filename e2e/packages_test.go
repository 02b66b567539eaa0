//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

func devPython(program string) string {
	return filepath.Join(repoRoot, ".cache/devtools/python/bin", program)
}

func packedDir() string { return filepath.Join(cacheDir, "packed") }

var pack = sync.OnceValue(func() error { return install(repoRoot, "make", "packages", "PACK=--output "+packedDir()) })

// packed returns the files of `make packages` that match a pattern.
func packed(t *testing.T, pattern string) []string {
	t.Helper()
	must(t, pack())
	paths, err := filepath.Glob(filepath.Join(packedDir(), pattern))
	must(t, err)
	return paths
}

// asAUser prepares a program that finds no Go and no toolcrib on its path, and reaches no registry.
func asAUser(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	t.Helper()
	path := t.TempDir()
	for _, name := range []string{"node", "sh"} {
		found, err := exec.LookPath(name)
		must(t, err)
		must(t, os.Symlink(found, filepath.Join(path, name)))
	}
	cmd := command(t, dir, program, args...)
	cmd.Env = append(cmd.Env, "PATH="+path, "UV_OFFLINE=1", "npm_config_offline=true", "npm_config_update_notifier=false",
		"OPENAI_AGENTS_DISABLE_TRACING=1", "LANGSMITH_TRACING=false", "SHOP="+filepath.Join(repoRoot, "examples/shop"))
	return cmd
}

func shopProject(t *testing.T, dir string) string {
	t.Helper()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(repoRoot, "examples/shop"))))
	toolcrib(t, dir, 0, "index", "build")
	return dir
}

// pythonWithTheWheel returns the interpreter of a new environment, which borrows the SDKs that are installed already.
func pythonWithTheWheel(t *testing.T) string {
	t.Helper()
	wheel, env := packed(t, "*.whl")[0], t.TempDir()
	python := filepath.Join(env, "bin/python")
	expect(t, 0, asAUser(t, env, devPython("python"), "-m", "venv", "--without-pip", env))
	expect(t, 0, asAUser(t, env, devPython("pip"), "--python", python, "install", "--no-index", wheel))
	packagesOf := func(python string) string {
		return strings.TrimSpace(expect(t, 0, asAUser(t, env, python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))")).stdout)
	}
	writeFile(t, filepath.Join(packagesOf(python), "sdks.pth"), packagesOf(devPython("python")))
	return python
}

// projectWithTheTarballs returns a new project, in a folder that borrows the SDKs that are installed already.
func projectWithTheTarballs(t *testing.T) string {
	t.Helper()
	tarballs, above := packed(t, "*.tgz"), t.TempDir()
	dir := shopProject(t, filepath.Join(above, "project"))
	writeFile(t, filepath.Join(dir, "package.json"), `{"type": "module"}`)
	expect(t, 0, asAUser(t, dir, "npm", append([]string{"install", "--offline"}, tarballs...)...))
	must(t, os.Symlink(filepath.Join(repoRoot, "packages/npm/node_modules"), filepath.Join(above, "node_modules")))
	return dir
}

// Since version 11, npm ci refuses a lock file that lacks an optional dependency.
func TestTheLockFileInstallsAgain(t *testing.T) {
	dir := projectWithTheTarballs(t)
	npm := filepath.Join(npmInstall(t, "npm", "npm@11.6.2"), "node_modules/npm/bin/npm-cli.js")
	must(t, os.Remove(filepath.Join(dir, "package-lock.json")))
	expect(t, 0, asAUser(t, dir, "node", npm, "install", "--offline"))
	expect(t, 0, asAUser(t, dir, "node", npm, "ci", "--offline"))
	expect(t, 0, asAUser(t, dir, "npx", "--no", "toolcrib", "rules"))
}

func TestTheCommandInstallsWithoutGo(t *testing.T) {
	dir, flawed := projectWithTheTarballs(t), filepath.Join(repoRoot, "examples/flawed/tools.yaml")
	python := pythonWithTheWheel(t)
	for _, start := range [][]string{
		{devPython("uvx"), "--python", devPython("python"), "--from", packed(t, "*.whl")[0], "toolcrib"},
		{filepath.Join(filepath.Dir(python), "toolcrib")}, {python, "-m", "toolcrib"}, {"npx", "toolcrib"},
	} {
		wantContains(t, expect(t, 1, asAUser(t, dir, start[0], append(start[1:], "lint", "--config", os.DevNull, flawed)...)).stdout, "false-read-only")
	}
}

func TestPipBuildsFromAGitURL(t *testing.T) {
	target := t.TempDir()
	pip := command(t, target, devPython("pip"), "install", "--no-index", "--no-build-isolation", "--target", target,
		"git+file://"+sourceRepository(t)+"@v1.2.3#subdirectory=packages/python")
	pip.Env = append(pip.Env, goSettings(t)...)
	wantContains(t, expect(t, 0, pip).stdout, "toolcrib-1.2.3")
	wantContains(t, expect(t, 0, asAUser(t, target, devPython("python"), "-m", "toolcrib", "--version")).stdout, "v1.2.3")
}

func TestThePythonPackage(t *testing.T) {
	tests := filepath.Join(repoRoot, "packages/python/tests")
	t.Log(expect(t, 0, asAUser(t, t.TempDir(), pythonWithTheWheel(t), "-m", "pytest", "-q", "-p", "no:cacheprovider", tests)).stdout)
}

func TestTheNpmPackage(t *testing.T) {
	dir := projectWithTheTarballs(t)
	must(t, os.CopyFS(filepath.Join(dir, "test"), os.DirFS(filepath.Join(repoRoot, "packages/npm/test"))))
	expect(t, 0, asAUser(t, dir, "node", "--test", "test/package.test.mjs"))
}

// saveExamples writes a page's blocks to files, and returns the names of those that are programs.
func saveExamples(t *testing.T, dir, page, language, extension string, variants func(string) []string) (programs []string) {
	text := contentOf(filepath.Join(repoRoot, "docs", page))
	for i, block := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(text, -1) {
		if module := regexp.MustCompile(`^(?:#|//) (\w+\.\w+)\n`).FindStringSubmatch(block[1]); module != nil {
			writeFile(t, filepath.Join(dir, module[1]), block[1])
			continue
		}
		for j, variant := range variants(block[1]) {
			programs = append(programs, fmt.Sprintf("example_%d_%d", i, j))
			writeFile(t, filepath.Join(dir, programs[len(programs)-1]+extension), variant)
		}
	}
	return programs
}

// runExample runs a program with a user who agrees and, if it talks to a model, with one who does not.
func runExample(t *testing.T, dir, interpreter, program string) {
	for _, answer := range []string{"y", "n"} {
		must(t, os.RemoveAll(filepath.Join(dir, "audit.jsonl")))
		model, cmd := startModel(t), asAUser(t, dir, interpreter, program)
		cmd.Stdin = strings.NewReader(answer + "\n")
		cmd.Env = append(cmd.Env, "ANTHROPIC_BASE_URL="+model.url, "ANTHROPIC_API_KEY=none", "OPENAI_BASE_URL="+model.url, "OPENAI_API_KEY=none")
		asked := expect(t, 0, cmd).stdout
		if source := contentOf(filepath.Join(dir, program)); !strings.Contains(source, "claude-") && !strings.Contains(source, "gpt-") {
			return
		}
		log := contentOf(filepath.Join(dir, "audit.jsonl"))
		wantContains(t, asked, "ORD-17")
		wantContains(t, model.history, "ran orders/shipment_track", "does not match the pattern")
		if lengths := model.lengths; !slices.IsSorted(lengths) {
			t.Errorf("the conversation lost some of its history: its lengths are %v", lengths)
		}
		wantContains(t, log, `"event":"search"`, `"user":"u1"`, `"outcome":"invalid_arguments"`)
		ran, sent := strings.Contains(model.history, "ran orders/order_cancel"), strings.Count(log, `"approved":true`)
		if want := map[string]int{"y": 2}[answer]; ran != (answer == "y") || sent != want {
			t.Errorf("the user said %s; the cancellation ran: %t; the log:\n%s", answer, ran, log)
		}
	}
}

func TestThePythonManual(t *testing.T) {
	dir, python := shopProject(t, t.TempDir()), pythonWithTheWheel(t)
	for _, program := range saveExamples(t, dir, "reference/python.md", "python", ".py", func(block string) []string {
		if strings.Contains(block, "pydantic_ai") {
			on := func(model string) string { return strings.Replace(block, "anthropic:claude-opus-5", model, 1) }
			return []string{block, on("openai-responses:gpt-5.5"), on("openai-chat:gpt-5.5")}
		}
		return []string{block}
	}) {
		t.Run(program, func(t *testing.T) { runExample(t, dir, python, program+".py") })
	}
}

func TestTheAgentGuide(t *testing.T) {
	dir, python := shopProject(t, t.TempDir()), pythonWithTheWheel(t)
	runExample(t, dir, python, saveExamples(t, dir, "guides/lazy-loading.md", "python", ".py", func(block string) []string { return []string{block} })[0]+".py")
	wantContains(t, expect(t, 0, asAUser(t, dir, python, "-m", "toolcrib", "stats", "audit.jsonl")).stdout, "search")
}

func TestTheTypeScriptManual(t *testing.T) {
	dir := projectWithTheTarballs(t)
	programs := saveExamples(t, dir, "reference/typescript.md", "ts", ".ts", func(block string) []string {
		if strings.Contains(block, "toolcrib/ai") {
			onOpenAI := strings.NewReplacer("anthropic", "openai", "claude-opus-5", "gpt-5.5").Replace(block)
			return []string{block, onOpenAI, strings.Replace(block, `, provider: "anthropic"`, "", 1)}
		}
		return []string{block}
	})
	writeFile(t, filepath.Join(dir, "tsconfig.json"),
		`{"compilerOptions": {"module": "nodenext", "target": "es2023", "strict": true, "skipLibCheck": true, "types": ["node"]}, "include": ["*.ts"]}`)
	expect(t, 0, asAUser(t, dir, filepath.Join(dir, "../node_modules/.bin/tsc")))
	for _, program := range programs {
		t.Run(program, func(t *testing.T) { runExample(t, dir, "node", program+".js") })
	}

	older := npmInstall(t, "ai6", "ai@6.0.347", "@ai-sdk/anthropic@3.0.146", "@ai-sdk/openai@3.0.141")
	for _, name := range []string{"ai", "@ai-sdk"} {
		must(t, os.Symlink(filepath.Join(older, "node_modules", name), filepath.Join(dir, "node_modules", name)))
	}
	for _, program := range programs {
		if source := contentOf(filepath.Join(dir, program+".js")); strings.Contains(source, "toolcrib/ai") {
			writeFile(t, filepath.Join(dir, program+".js"), strings.ReplaceAll(source, ".responseMessages", ".response.messages"))
			t.Run(program+"_on_ai_6", func(t *testing.T) { runExample(t, dir, "node", program+".js") })
		}
	}
}
