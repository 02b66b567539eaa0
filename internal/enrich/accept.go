package enrich

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/notes"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

// mostFindingsPerTool bounds the findings that one answer can bring on a tool.
const mostFindingsPerTool = 10

// An Outcome says what became of one answer.
type Outcome struct {
	// Servers holds those whose notes have changed.
	Servers []*catalog.Server
	// Tools and Findings count what was kept, and Discarded the entries, writes and findings that failed a check.
	Tools, Findings, Discarded int
}

// An acceptor checks one answer against the tools of its prompt.
type acceptor struct {
	Outcome
	notes     *notes.Set
	languages []string
	model     string
	// shown holds the tools that the answer may name, by what the prompt calls them, and open those that it may write
	// about.
	shown map[string]*catalog.Tool
	open  map[*catalog.Tool]bool
	// findingsOn counts the findings that were kept on each tool.
	findingsOn map[*catalog.Tool]int
}

// Accept adds to the notes what can be checked of a model's answer to a prompt, and discards the rest.
func (p *Plan) Accept(prompt *Prompt, answer *Answer, model string) Outcome {
	a := &acceptor{
		notes:      p.notes,
		languages:  p.options.Languages,
		model:      model,
		shown:      map[string]*catalog.Tool{},
		open:       map[*catalog.Tool]bool{},
		findingsOn: map[*catalog.Tool]int{},
	}
	if prompt.pairs != nil {
		a.acceptPairs(prompt.pairs, answer)
	} else {
		a.acceptTools(prompt.asked, answer)
	}
	return a.Outcome
}

func (a *acceptor) acceptTools(asked []*catalog.Tool, answer *Answer) {
	server := asked[0].Server
	a.Servers = []*catalog.Server{server}
	for _, tool := range a.notes.Readable(server) {
		a.shown[tool.Name] = tool
	}
	for _, tool := range asked {
		// A tool whose entry still holds was asked only for another language. A person may have corrected the rest.
		a.open[tool] = a.notes.Entry(tool) == nil
	}
	for _, finding := range answer.findings {
		a.acceptFinding(finding)
	}
	answered := a.answeredTools(asked, answer)
	shared := sharedRequests(answered)
	for _, tool := range asked {
		said, hasEntry := answered[tool]
		if !hasEntry && a.findingsOn[tool] == 0 {
			// A tool that the answer passes over stays unread, so that silence clears it of nothing.
			continue
		}
		a.Tools++
		a.acceptEntry(tool, said, shared)
	}
}

// answeredTools returns the answer's first entry for each tool that was asked about.
func (a *acceptor) answeredTools(asked []*catalog.Tool, answer *Answer) map[*catalog.Tool]toolAnswer {
	answered := map[*catalog.Tool]toolAnswer{}
	for _, said := range answer.tools {
		tool := a.lookUp(said.name)
		_, repeated := answered[tool]
		if repeated || !slices.Contains(asked, tool) {
			a.Discarded++
			continue
		}
		answered[tool] = said
	}
	return answered
}

// lookUp returns the tool that the answer calls by a name or an ID, or nil.
func (a *acceptor) lookUp(name string) *catalog.Tool {
	if tool := a.shown[name]; tool != nil {
		return tool
	}
	_, bare, _ := strings.Cut(name, "/")
	if tool := a.shown[bare]; tool != nil && tool.ID == name {
		return tool
	}
	return nil
}

// sharedRequests returns the requests that the answer gives to more than one tool. They tell no tools apart, and one
// tool may have talked the model into giving it another's.
func sharedRequests(answered map[*catalog.Tool]toolAnswer) map[string]bool {
	owners := map[string]*catalog.Tool{}
	shared := map[string]bool{}
	for tool, said := range answered {
		for _, request := range said.requests {
			key := words.Key(request)
			owner := owners[key]
			if owner != nil && owner != tool {
				shared[key] = true
			}
			owners[key] = tool
		}
	}
	return shared
}

func (a *acceptor) acceptEntry(tool *catalog.Tool, said toolAnswer, shared map[string]bool) {
	file := a.notes.Files[tool.Server.Name]
	namesAnother := func(text string) bool { return a.namesAnotherTool(text, tool) }
	isUseless := func(request string) bool {
		return shared[words.Key(request)] || !strings.ContainsFunc(request, unicode.IsLetter) || namesAnother(request)
	}
	requests := slices.DeleteFunc(said.requests, isUseless)
	limit := notes.RequestLimit(len(a.languages))

	if entry := a.notes.Entry(tool); entry != nil {
		// The requests in the further languages come last in an answer.
		slices.Reverse(requests)
		entry.Requests = notes.Bounded(slices.Concat(entry.Requests, requests), limit, notes.LongestRequest)
		entry.Languages = a.languages
		return
	}
	entry := &notes.Entry{
		Hash:     a.notes.Hash(tool),
		Model:    file.ModelField(a.model),
		Requests: notes.Bounded(requests, limit, notes.LongestRequest),
		Keywords: notes.Bounded(slices.DeleteFunc(said.keywords, namesAnother), notes.MostKeywords,
			notes.LongestKeyword),
		Languages: a.languages,
	}
	_, isQuoted := notes.Find(tool, said.quote)
	isChange := said.effect == policy.EffectWrite || said.effect == policy.EffectDestructive
	switch {
	case said.effect == policy.EffectRead:
		entry.Effect = said.effect
	case isChange && isQuoted:
		entry.Effect = said.effect
		entry.Quote = notes.Shortened(said.quote)
	case said.effect != "":
		a.Discarded++
	}
	file.Tools[tool.Name] = entry
}

// namesAnotherTool reports whether text has the identifier of another of the server's tools. A name that is one plain
// word, such as "search", is as likely to be meant as that word.
func (a *acceptor) namesAnotherTool(text string, own *catalog.Tool) bool {
	endsIdentifier := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	}
	for word := range strings.FieldsFuncSeq(text, endsIdentifier) {
		other := a.shown[strings.Trim(word, ".")]
		if other != nil && other != own && len(words.Split(other.Name)) > 1 {
			return true
		}
	}
	return false
}

func (a *acceptor) acceptPairs(pairs []pair, answer *Answer) {
	for _, both := range pairs {
		server := both[0].Server
		file := a.notes.Files[server.Name]
		file.ModelField(a.model)
		file.Compared = append(file.Compared, a.notes.GroupOf(server, both[:]))
		for _, tool := range both {
			a.shown[tool.ID] = tool
			a.open[tool] = true
		}
		a.markChanged(server)
	}
	for _, finding := range answer.findings {
		tools := a.toolsOf(finding)
		wasAsked := len(tools) == 2 && slices.Contains(pairs, newPair(tools[0], tools[1]))
		if wasAsked && finding.rule == notes.ConfusableTools {
			a.acceptFinding(finding)
		} else {
			a.Discarded++
		}
	}
}

func (a *acceptor) markChanged(server *catalog.Server) {
	if !slices.Contains(a.Servers, server) {
		a.Servers = append(a.Servers, server)
	}
}

// toolsOf returns the tools that a finding names and the prompt shows.
func (a *acceptor) toolsOf(finding findingAnswer) []*catalog.Tool {
	var tools []*catalog.Tool
	seen := map[*catalog.Tool]bool{nil: true}
	for _, name := range finding.tools {
		tool := a.lookUp(name)
		if !seen[tool] {
			seen[tool] = true
			tools = append(tools, tool)
		}
	}
	return tools
}

func (a *acceptor) acceptFinding(finding findingAnswer) {
	kept := a.Findings
	isOpen := func(tool *catalog.Tool) bool { return a.open[tool] }
	for _, tools := range notes.Subjects(finding.rule, a.toolsOf(finding), finding.quote) {
		isWanted := slices.Contains(notes.Rules, finding.rule) && slices.ContainsFunc(tools, isOpen)
		if !isWanted || a.findingsOn[tools[0]] >= mostFindingsPerTool {
			continue
		}
		slices.SortFunc(tools, func(a, b *catalog.Tool) int { return strings.Compare(a.ID, b.ID) })
		server := tools[0].Server
		file := a.notes.Files[server.Name]
		file.Add(notes.Finding{
			Rule:   finding.rule,
			Group:  a.notes.GroupOf(server, tools),
			Quote:  notes.Shortened(finding.quote),
			Reason: term.Cut(notes.OneLine(finding.reason), notes.LongestReason),
			Model:  file.ModelField(a.model),
		})
		for _, tool := range tools {
			a.findingsOn[tool]++
		}
		a.Findings++
	}
	if a.Findings == kept {
		a.Discarded++
	}
}
