package notes

import (
	"cmp"
	"slices"

	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// UnknownModel stands for the model of notes that do not name one.
const UnknownModel = "a language model"

// Attach gives the catalog's tools the notes that still apply to them. The limits and the quotations are checked
// again here, since people edit the files.
func (s *Set) Attach() {
	s.catalog.UsesNotes = true
	for _, tool := range s.catalog.Tools {
		tool.Notes, tool.Noted = nil, nil
	}
	s.keepTreesOfMixedGroups()
	s.catalog.InTurn(func(turn catalog.Turn) {
		parallel.For(len(turn.Tools), func(i int) {
			tool := turn.Tools[i]
			if entry := s.Entry(tool); entry != nil {
				tool.Notes = s.notesOf(tool, entry)
			}
		})
		s.attachFindings(turn.Servers, s.Members)
	})
}

// keepTreesOfMixedGroups serves the findings that name tools of another server, whose quotation may be in any of them.
func (s *Set) keepTreesOfMixedGroups() {
	for name, file := range s.Files {
		for _, finding := range file.Findings {
			members := s.Members(name, finding.Group)
			if !slices.ContainsFunc(members, func(t *catalog.Tool) bool { return t.Server.Name != name }) {
				continue
			}
			for _, member := range members {
				member.Server.KeepTree()
			}
		}
	}
}

// Lend adds to an earlier revision of the catalog the defects in these notes that it had too, whether or not a model
// read it at the time. Nothing in the notes then replaces the verdict of a word list. A comparison with that revision
// thus finds no defect new merely because notes have arrived or have gone out of date.
func (s *Set) Lend(earlier *catalog.Catalog) {
	earlier.UsesNotes = true
	then := s.For(earlier)
	for _, tool := range earlier.Tools {
		if entry := then.anyEntry(tool); entry != nil {
			lent := then.notesOf(tool, entry)
			if tool.Notes == nil {
				tool.Notes = lent
			} else if lent.Quote != "" {
				tool.Notes.Effect, tool.Notes.Quote = lent.Effect, lent.Quote
			}
		}
		if tool.Notes != nil {
			tool.Notes.Borrowed = true
		}
	}
	then.attachFindings(earlier.Servers, func(server string, group Group) []*catalog.Tool {
		// One tool's defect is old if the words that show it are. Tools can be told apart by any of their descriptions.
		isGroup := len(group.Tools) > 1
		return slices.DeleteFunc(then.Members(server, Group{Tools: group.Tools}), func(old *catalog.Tool) bool {
			now := s.byID[old.ID]
			return now == nil || isGroup && now.Description != old.Description
		})
	})
}

func (s *Set) notesOf(tool *catalog.Tool, entry *Entry) *catalog.Notes {
	notes := &catalog.Notes{
		Model:    modelName(entry.Model, s.Files[tool.Server.Name].Model),
		Hash:     entry.Hash,
		Requests: Bounded(entry.Requests, RequestLimit(len(entry.Languages)), LongestRequest),
		Keywords: Bounded(entry.Keywords, MostKeywords, LongestKeyword),
	}
	if entry.Effect == policy.EffectRead {
		notes.Effect = entry.Effect
	} else if _, found := Find(tool, entry.Quote); found && entry.Effect != "" {
		notes.Effect = entry.Effect
		notes.Quote = Shortened(entry.Quote)
	}
	return notes
}

func modelName(own, ofFile string) string {
	const longest = 80
	return term.Cut(OneLine(cmp.Or(own, ofFile, UnknownModel)), longest)
}

// attachFindings adds each finding of which enough is left, given the tools of a group that still count.
func (s *Set) attachFindings(servers []*catalog.Server, membersOf func(server string, group Group) []*catalog.Tool) {
	for _, server := range servers {
		file := s.Files[server.Name]
		if file == nil {
			continue
		}
		for _, finding := range file.Findings {
			for _, tools := range Subjects(finding.Rule, membersOf(server.Name, finding.Group), finding.Quote) {
				noted := catalog.NotedFinding{
					Rule:   finding.Rule,
					Quote:  Shortened(finding.Quote),
					Reason: term.Cut(OneLine(finding.Reason), LongestReason),
					Model:  modelName(finding.Model, file.Model),
				}
				for _, other := range tools[1:] {
					noted.Others = append(noted.Others, other.ID)
				}
				tools[0].Noted = append(tools[0].Noted, noted)
			}
		}
	}
}

// Subjects returns the tools of each finding that a model's report amounts to, with the quoted tool first. That is one
// group for confusable tools, and otherwise each tool that has the quotation. It is nothing if no tool has it.
func Subjects(rule string, tools []*catalog.Tool, quote string) [][]*catalog.Tool {
	var subjects [][]*catalog.Tool
	for i, tool := range tools {
		if _, found := Find(tool, quote); !found {
			continue
		}
		if rule != ConfusableTools {
			subjects = append(subjects, []*catalog.Tool{tool})
			continue
		}
		if len(tools) < 2 || len(tools) > MostInGroup {
			return nil
		}
		return [][]*catalog.Tool{slices.Concat(tools[i:i+1], tools[:i], tools[i+1:])}
	}
	return subjects
}
