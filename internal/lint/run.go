package lint

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// Options is everything that a run depends on besides the catalog.
type Options struct {
	Config
	Choice  Choice
	Budgets tokencount.Budgets
	// ConfigFile is the toolcrib.yaml that Config came from, or nil.
	ConfigFile *document.File
	// LeftOut names the config's servers that are not in the catalog.
	LeftOut []string
	// Suppressions holds the comments beside the tools that ignore findings.
	Suppressions []Suppression
	// Accepted holds the findings to leave out as already known. It may be nil.
	Accepted *Baseline
	// OfferFixes works out the edits of fixes that cannot wait for the end of the run, as their server is about to drop
	// its tree. It may be nil.
	OfferFixes func([]*Fix)
}

// Result is the outcome of a run.
type Result struct {
	// Findings are in order of file, line and column.
	Findings []*Finding
	Servers  int
	Tools    int
	Targets  []string
	// Rules holds every rule that the run knew, custom ones too.
	Rules Rules
	// Checklists has one for each target that is a directory.
	Checklists []Checklist
	// Ignored and Baselined count the findings left out by the config's ignores and by the baseline, as they would have
	// been counted in Findings.
	Ignored, Baselined int
	// Fixed counts the fixes that were made before this run.
	Fixed int
}

// Count returns the number of findings of one severity.
func (r *Result) Count(severity Severity) int {
	count := 0
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// Fails reports whether any finding is at least as severe as threshold.
func (r *Result) Fails(threshold Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Fails(threshold) })
}

// run is what the passes of one run have in common.
type run struct {
	Options
	Catalog *catalog.Catalog
	// Hosts holds the chosen targets, mcp first.
	Hosts []*hosts.Host

	known Rules
	rules []*enabledRule
	// shared holds the work that rules share for the whole run, and sharedBy that for each server.
	shared   sync.Map
	sharedBy map[*catalog.Server]*sync.Map
}

// Run checks a catalog. If a rule panics, the other rules' findings are returned beside the error.
func Run(c *catalog.Catalog, builtIn Rules, options Options) (*Result, error) {
	rules := options.WithCustom(builtIn)
	targets, err := hosts.Select(options.Targets, options.Hosts)
	if err != nil {
		return nil, err
	}
	if err := options.Choice.validate(rules); err != nil {
		return nil, err
	}
	r := &run{Options: options, Catalog: c, Hosts: targets, known: rules}
	r.rules = options.enabledRules(rules, options.Choice.Select)
	result := &Result{Servers: len(c.Servers), Tools: len(c.Tools), Rules: rules}
	for _, target := range targets {
		result.Targets = append(result.Targets, target.ID)
	}
	findings, err := r.check()
	if c.Err() != nil {
		return nil, c.Err()
	}
	findings = withoutRepeatsInModes(findings)
	result.Checklists = r.checklists(findings)
	findings, ignored := r.applyIgnores(findings)
	findings, ignored = r.Choice.narrow(findings), r.Choice.narrow(ignored)
	slices.SortStableFunc(findings, compareFindings)
	findings, accepted := partition(findings, options.Accepted.holds)
	result.Findings = merge(findings)
	result.Ignored = len(merge(ignored))
	result.Baselined = len(merge(accepted))
	for _, f := range result.Findings {
		f.gatherFixes()
		f.sayWhere()
		for _, part := range f.Folded {
			part.sayWhere()
		}
	}
	return result, err
}

// partition separates the findings for which isOut is true from the rest.
func partition(findings []*Finding, isOut func(*Finding) bool) (kept, out []*Finding) {
	kept = slices.DeleteFunc(findings, func(f *Finding) bool {
		if !isOut(f) {
			return false
		}
		out = append(out, f)
		return true
	})
	return kept, out
}

// Tools are checked in batches of this many, each by every rule while it is still in the processor's cache.
const toolsPerJob = 32

// check runs every hook of every rule. The order of the findings does not depend on the number of cores or of turns.
func (r *run) check() ([]*Finding, error) {
	r.sharedBy = make(map[*catalog.Server]*sync.Map, len(r.Catalog.Servers))
	for _, server := range r.Catalog.Servers {
		r.sharedBy[server] = new(sync.Map)
	}
	var onCatalog, onServers, onTools []*job
	r.Catalog.InTurn(func(turn catalog.Turn) {
		done := r.checkTurn(turn)
		onServers = append(onServers, done[:len(turn.Servers)]...)
		onTools = append(onTools, done[len(turn.Servers):]...)
	})
	// These run one after another, since a hook may take the servers in turn again.
	for _, rule := range r.rules {
		if rule.Catalog != nil {
			onCatalog = append(onCatalog, r.do(func(j *job) { j.checkCatalog(rule) }))
		}
	}
	var findings []*Finding
	var failures []error
	for _, done := range slices.Concat(onCatalog, onServers, onTools) {
		findings = append(findings, done.findings...)
		failures = append(failures, done.failure)
	}
	return findings, errors.Join(failures...)
}

// checkTurn returns a finished job for each server, and then those for the tools.
func (r *run) checkTurn(turn catalog.Turn) []*job {
	var work []func(*job)
	for _, server := range turn.Servers {
		work = append(work, func(j *job) { j.checkServer(server) })
	}
	for tools := range slices.Chunk(turn.Tools, toolsPerJob) {
		work = append(work, func(j *job) { j.checkTools(tools) })
	}
	done := parallel.Map(work, r.do)
	for _, server := range turn.Servers {
		r.sharedBy[server].Clear()
	}
	if slices.ContainsFunc(turn.Servers, (*catalog.Server).DropsTree) {
		r.detach(done)
	}
	return done
}

// detach makes findings independent of the trees that are about to be dropped.
func (r *run) detach(jobs []*job) {
	var fixes []*Fix
	for _, j := range jobs {
		for _, f := range j.findings {
			f.detach()
			f.Detail = strings.Clone(f.Detail)
			for i := range f.Related {
				f.Related[i].detach()
			}
			if f.tool != nil && f.tool.Server.DropsTree() {
				fixes = append(fixes, f.Fixes...)
			}
		}
	}
	if r.OfferFixes != nil {
		r.OfferFixes(fixes)
	}
	for _, fix := range fixes {
		fix.Changes = nil
		for i := range fix.Edits {
			fix.Edits[i].Bytes.File = fix.tool.Server.OutlineFile()
		}
	}
}

type job struct {
	Pass
	failure error
}

func (r *run) do(work func(*job)) *job {
	j := &job{Pass: Pass{run: r}}
	work(j)
	known := routers{}
	for _, finding := range j.findings {
		finding.resolve(known)
		for i := range finding.Related {
			finding.Related[i].resolve(known)
		}
	}
	return j
}

func (j *job) checkCatalog(rule *enabledRule) {
	j.call(rule, "the catalog", func() { rule.Catalog(&j.Pass) })
}

func (j *job) checkServer(server *catalog.Server) {
	for _, rule := range j.rules {
		if rule.Server != nil {
			j.call(rule, server.Name, func() { rule.Server(&j.Pass, server) })
		}
	}
}

func (j *job) checkTools(tools []*catalog.Tool) {
	for _, tool := range tools {
		j.visit = visit{tool, j.visit.keys[:0], j.visit.values[:0]}
		for _, rule := range j.rules {
			j.checkTool(rule, tool)
		}
	}
	j.visit = visit{}
}

func (j *job) checkTool(rule *enabledRule, tool *catalog.Tool) {
	if rule.SkipsOperations && tool.Server.OpenAPI {
		return
	}
	before := len(j.findings)
	if rule.Tool != nil && tool.Definition.Is(document.Object) {
		j.call(rule, tool.ID, func() { rule.Tool(&j.Pass, tool) })
	}
	if rule.Gather != nil {
		j.call(rule, tool.ID, func() { rule.Gather(&j.Pass, tool) })
	}
	wasRead := tool.Notes != nil || tool.Noted != nil
	if rule.Notes != nil && wasRead && len(j.findings) == before {
		j.call(rule, tool.ID, func() { rule.Notes(&j.Pass, tool) })
	}
}

func (j *job) call(rule *enabledRule, subject string, hook func()) {
	first := len(j.findings)
	defer func() {
		cause := recover()
		if cause != nil && j.failure == nil {
			j.failure = fmt.Errorf("the rule %s failed on %s, which is a bug in toolcrib: %v", rule.ID, subject, cause)
		}
		for _, finding := range j.findings[first:] {
			finding.Severity = rule.severityOf(finding)
		}
	}()
	j.rule = rule
	hook()
}
