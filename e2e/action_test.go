//go:build e2e

package e2e

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	identity := []string{"-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "init.defaultBranch=main"}
	return strings.TrimSpace(expect(t, 0, command(t, dir, "git", append(identity, args...)...)).stdout)
}

func commitAll(t *testing.T, dir string) string {
	t.Helper()
	git(t, dir, "add", "-A")
	git(t, dir, "commit", "-qm", "change")
	return git(t, dir, "rev-parse", "HEAD")
}

func replaceIn(t *testing.T, path, old, now string) {
	t.Helper()
	wantContains(t, contentOf(path), old)
	writeFile(t, path, strings.ReplaceAll(contentOf(path), old, now))
}

// goSettings lets a command with a scratch home build with this machine's modules and cache.
func goSettings(t *testing.T) []string {
	t.Helper()
	var settings []string
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOSUMDB", "GOFLAGS"} {
		value, err := exec.Command("go", "env", name).Output()
		must(t, err)
		settings = append(settings, name+"="+strings.TrimSpace(string(value)))
	}
	return settings
}

// ordersRepository returns a repository with a server, its config and its manifest, and the one commit in it.
func ordersRepository(t *testing.T) (dir, commit string) {
	t.Helper()
	dir = t.TempDir()
	writeFile(t, filepath.Join(dir, "server.py"), contentOf(filepath.Join(repoRoot, "e2e/testdata/orders_server.py")))
	writeFile(t, filepath.Join(dir, "toolcrib.yaml"), "servers:\n  shop: {command: [python3, server.py], sources: [server.py]}\n")
	toolcrib(t, dir, 0, "pull")
	git(t, dir, "init", "-q")
	return dir, commitAll(t, dir)
}

// A job runs the steps of action.yml as a runner would.
type job struct {
	// with holds the inputs, and context the other expressions, by their first term.
	with, context map[string]string
	env           []string
	// ref is what the workflow pins the action to.
	ref string
}

type jobOutput struct{ log, summary, outputs, path string }

// run fails the test unless the step named last, or else the final one, ends the job with status.
func (j job) run(t *testing.T, workspace string, status int, last string) jobOutput {
	t.Helper()
	action, err := document.Read(filepath.Join(repoRoot, "action.yml"))
	must(t, err)
	temp := t.TempDir()
	values := map[string]string{}
	for _, input := range action.Roots[0].Get("inputs").Members() {
		values["inputs."+input.Key] = input.Get("default").Str()
	}
	// No test may reach the real releases.
	values["inputs.version"], values["inputs.download-url"] = "installed", "file://"+temp
	maps.Copy(values, j.context)
	for name, value := range j.with {
		values["inputs."+name] = value
	}
	evaluate := func(expression *document.Node) string {
		return values[strings.Fields(expression.Str() + " _ _")[1]]
	}
	summary, outputs, path := filepath.Join(temp, "summary"), filepath.Join(temp, "outputs"), filepath.Join(temp, "path")
	// The runner unpacks an action into a folder named for its ref.
	actionPath := filepath.Join(temp, cmp.Or(j.ref, "main"))
	must(t, os.Symlink(repoRoot, actionPath))
	var log string
	steps := action.Roots[0].Get("runs", "steps").Elements()
	for i, step := range steps {
		if strings.Contains(step.Get("run").Str(), "${{") {
			t.Fatal("an expression in a script would be read as shell code")
		}
		cmd := command(t, filepath.Join(workspace, evaluate(step.Get("working-directory"))), "bash", "-eo", "pipefail", "-c", step.Get("run").Str())
		cmd.Env = append(cmd.Env, "GITHUB_ACTION_PATH="+actionPath, "RUNNER_TEMP="+temp, "GITHUB_STEP_SUMMARY="+summary, "GITHUB_OUTPUT="+outputs, "GITHUB_PATH="+path)
		if added := strings.TrimSpace(contentOf(path)); added != "" {
			cmd.Env = append(cmd.Env, "PATH="+added+string(os.PathListSeparator)+os.Getenv("PATH"))
		}
		cmd.Env = append(cmd.Env, j.env...)
		for _, variable := range step.Get("env").Members() {
			cmd.Env = append(cmd.Env, variable.Key+"="+evaluate(variable))
		}
		if i == len(steps)-1 || step.Get("name").Str() == last {
			ended := expect(t, status, cmd)
			log += ended.stdout + ended.stderr
			break
		}
		log += expect(t, 0, cmd).stdout
	}
	return jobOutput{log, contentOf(summary), contentOf(outputs), strings.TrimSpace(contentOf(path))}
}

func pullRequest(base string, with map[string]string) job {
	return job{with: with, context: map[string]string{"github.event.pull_request.base.sha": base}}
}

func shallowClone(t *testing.T, origin string) string {
	t.Helper()
	dir := t.TempDir()
	git(t, dir, "clone", "-q", "--depth=1", "file://"+origin, ".")
	return dir
}

func TestActionPassesAGoodChangeAndFailsABadOne(t *testing.T) {
	origin, base := ordersRepository(t)
	replaceIn(t, filepath.Join(origin, "server.py"), "lines and total", "lines, total and state")
	toolcrib(t, origin, 0, "pull")
	commitAll(t, origin)
	building := pullRequest(base, map[string]string{"version": "", "sarif": "out.sarif"})
	building.env = goSettings(t)
	workspace := shallowClone(t, origin)
	good := building.run(t, workspace, 0, "")
	wantContains(t, good.summary, "## toolcrib: passed", "1 change: 1 risky")
	wantContains(t, good.outputs, "summary=/", "json=/")
	wantContains(t, contentOf(filepath.Join(workspace, "out.sarif")), `"2.1.0"`)
	expect(t, 0, command(t, workspace, filepath.Join(good.path, "toolcrib"), "--version"))
	pullRequest("", map[string]string{"base": base, "max-token-growth": "0"}).run(t, workspace, 1, "")

	replaceIn(t, filepath.Join(origin, "server.py"), "order_id", "id")
	toolcrib(t, origin, 0, "pull")
	commitAll(t, origin)
	bad := pullRequest(base, nil).run(t, shallowClone(t, origin), 1, "")
	wantContains(t, bad.log, "::error file=server.py,line=8,col=17,title=input-required-property-added::")
	wantContains(t, bad.summary, "## toolcrib: failed", "### Breaking changes")
}

func TestActionSeesAChangeToTheSourceAlone(t *testing.T) {
	origin, base := ordersRepository(t)
	withManifest := map[string]string{"command": "python3 'server.py'", "manifest": "catalog/shop.json"}
	pullRequest(base, withManifest).run(t, shallowClone(t, origin), 0, "")

	replaceIn(t, filepath.Join(origin, "server.py"), "order_get", "order_fetch")
	commitAll(t, origin)
	for _, with := range []map[string]string{withManifest, {"pull": "true"}} {
		stale := pullRequest(base, with).run(t, shallowClone(t, origin), 1, "")
		wantContains(t, stale.summary, "## toolcrib: failed", "not what the server lists", "renamed to order_fetch")
	}
	live := pullRequest(base, map[string]string{"command": "python3 server.py"}).run(t, shallowClone(t, origin), 1, "")
	wantContains(t, live.summary, "renamed to order_fetch")
	crashed := pullRequest(base, map[string]string{"command": "exit 3", "manifest": "catalog/shop.json"}).run(t, shallowClone(t, origin), 2, "")
	wantContains(t, crashed.summary, "could not run")
}

func TestActionFindsTheBase(t *testing.T) {
	origin, opened := ordersRepository(t)
	git(t, origin, "switch", "-qc", "topic")
	writeFile(t, filepath.Join(origin, "notes.txt"), "harmless")
	head := commitAll(t, origin)
	branchAlone := shallowClone(t, origin)
	git(t, origin, "switch", "-q", "main")
	replaceIn(t, filepath.Join(origin, "server.py"), "order_get", "order_fetch")
	toolcrib(t, origin, 0, "pull")
	ahead := commitAll(t, origin)

	// A checkout of the branch itself is compared with where it left main.
	unmerged := pullRequest(ahead, nil)
	unmerged.context["github.event.pull_request.head.sha"] = head
	wantContains(t, unmerged.run(t, branchAlone, 0, "").summary, "No changes")
	// The base branch, compared with itself, would always pass.
	target := pullRequest(ahead, nil)
	target.env = []string{"GITHUB_EVENT_NAME=pull_request_target", "GITHUB_SHA=" + ahead}
	wantContains(t, target.run(t, shallowClone(t, origin), 2, "").summary, "not the pull request")

	git(t, origin, "merge", "-q", "--no-ff", "-m", "trial", "topic")

	// A break that reached main after the pull request was opened is not the pull request's.
	trial := pullRequest(opened, nil)
	trial.env = []string{"GITHUB_REF=refs/pull/1/merge", "GITHUB_SHA=" + git(t, origin, "rev-parse", "HEAD")}
	wantContains(t, trial.run(t, shallowClone(t, origin), 0, "").summary, "No changes")
	pullRequest("", map[string]string{"base": "origin/topic"}).run(t, shallowClone(t, origin), 1, "")
	wantContains(t, pullRequest(strings.Repeat("0", 40), nil).run(t, shallowClone(t, origin), 0, "").summary, "no base")
	wantContains(t, pullRequest(strings.Repeat("a", 40), nil).run(t, shallowClone(t, origin), 2, "").summary, "fetch-depth")
}

func TestActionInputsStayText(t *testing.T) {
	origin, base := ordersRepository(t)
	workspace := shallowClone(t, origin)
	for _, with := range []map[string]string{
		{"manifest": "$(touch marker)"}, {"manifest": "--help"}, {"base": "--upload-pack=touch marker"}, {"fail-on": "error; touch marker"},
	} {
		pullRequest(base, with).run(t, workspace, 2, "")
	}
	if changed := git(t, workspace, "status", "--porcelain"); changed != "" {
		t.Errorf("an input was run: %s", changed)
	}
}

// The manual's recipes are checked against action.yml too.
func TestWorkflowsPassActionlint(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, ".github"), os.DirFS(filepath.Join(repoRoot, ".github"))))
	writeFile(t, filepath.Join(dir, "action.yml"), contentOf(filepath.Join(repoRoot, "action.yml")))
	pages := contentOf(filepath.Join(repoRoot, "docs/reference/ci.md")) + contentOf(filepath.Join(repoRoot, "docs/guides/check-in-ci.md"))
	recipes := regexp.MustCompile("(?s)```yaml\n(on:.*?)```").FindAllStringSubmatch(pages, -1)
	if len(recipes) < 3 {
		t.Fatalf("found %d recipes", len(recipes))
	}
	for i, recipe := range recipes {
		writeFile(t, filepath.Join(dir, ".github/workflows", string(rune('a'+i))+".yaml"), strings.ReplaceAll(recipe[1], "toolcrib/toolcrib@main", "./"))
	}
	git(t, dir, "init", "-q")
	expect(t, 0, command(t, dir, "actionlint"))
}
