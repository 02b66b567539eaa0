package reading

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

// isChinese reports whether a sentence follows Chinese grammar. An English one may quote Chinese.
func isChinese(tokens []token) bool {
	opensInEnglish := at(tokens, 0).IsVerb() && !tokens[0].Is(lexicon.Chinese) &&
		!at(tokens, 1).Is(lexicon.Chinese|lexicon.Divider)
	return !opensInEnglish && slices.ContainsFunc(tokens, func(t token) bool { return t.Is(lexicon.Chinese) })
}

// cutTrail reads a sentence that is a path through an API's manual, 通讯录-部门-创建部门-该接口用于…, in which only the
// title and the detail after it are about the tool. Any other sentence is all title.
func cutTrail(tokens []token) (title, detail []token) {
	starts := []int{0}
	for i, t := range tokens {
		if t.Is(lexicon.Pause) || t.word == "]" && len(starts) > 1 {
			break
		}
		if dashes.Has(t.word) && i+1 < len(tokens) && !tokens[i+1].Is(lexicon.Divider) {
			starts = append(starts, i+1)
		}
	}
	if len(starts) < 3 {
		return tokens, nil
	}
	lastStart := starts[len(starts)-1]
	before := tokens[starts[len(starts)-2] : lastStart-1]
	last := tokens[lastStart:]
	hasObject := func(step []token) bool {
		i := slices.IndexFunc(step, func(t token) bool {
			return t.Verb != nil && !t.Verb.Noun && t.Is(lexicon.Chinese)
		})
		return i >= 0 && i < len(step)-1
	}
	isDetail := slices.ContainsFunc(last, func(t token) bool { return t.Is(lexicon.Pause | lexicon.Self) })
	if isDetail || hasObject(before) || !hasObject(last) && len(last) > len(before) && len(before) > 1 {
		return before, last
	}
	return last, nil
}

// chineseActs returns the verbs of a Chinese sentence that have the tool for their subject: the first of each clause,
// and those joined to it. Chinese leaves subjects out, so past the opening a verb is firm only in the form 会删除, "will
// delete".
func chineseActs(text string, tokens []token, opening bool) []Act {
	var acts []Act
	for start := 0; start < len(tokens); {
		end := start
		for end < len(tokens) && !tokens[end].Is(lexicon.Pause|lexicon.Divider) {
			end++
		}
		clause := tokens[start:end]
		start = end + 1
		if len(clause) > 0 && clause[0].Is(lexicon.Subordinator) {
			// Under a vague verb, the examples are the acts: 管理照片，包括添加和删除.
			// With no act yet, 帮助用户查找… is the act.
			if len(acts) == 0 && clause[0].word != "帮助" || len(acts) > 0 && acts[0].Verb.Base != "manage" {
				continue
			}
			clause = clause[1:]
		}
		acts = appendClause(acts, text, clause, opening)
	}
	return markList(acts)
}

func appendClause(acts []Act, text string, clause []token, opening bool) []Act {
	last := -1
	for i, t := range clause {
		if t.Is(lexicon.Negation) || t.Is(lexicon.Subordinator) && (last >= 0 || !clause[0].Is(lexicon.Coverb)) {
			break
		}
		if !t.Is(lexicon.Chinese) || t.Verb == nil || !isChineseVerb(clause, i) {
			continue
		}
		before := at(clause, i-1)
		inList := last >= 0 && last == i-2 && before.Is(lexicon.Conjunction)
		followsChange := last >= 0 && before.Is(lexicon.Conjunction) && acts[0].Changes()
		isJoined := inList || chineseJoiners.Has(before.word) || followsChange
		if last >= 0 && !isJoined {
			continue
		}
		a := actAt(text, clause, i)
		a.Quote = text[t.start:clause[len(clause)-1].end]
		// After a read, another clause is as likely about the output.
		isPlainChange := a.Verb.Lasting && !t.Verb.Noun
		aboutOutput := len(acts) > 0 && !acts[0].Changes() && !isPlainChange
		isAdvice := !opening && !chineseAuxiliaries.Has(before.word)
		mayBeNoun := t.Verb.Noun && i > 0 && !before.Is(lexicon.LeadIn) || a.Changes() && isInCompound(text, clause, i)
		if !inList && (aboutOutput || isAdvice || mayBeNoun) {
			a.Firm = false
		}
		a.InList = inList
		acts, last = append(acts, a), i
	}
	return acts
}

var reportNouns = lexicon.ListNamed("chinese-report-nouns")

// isInCompound reports whether the verb at i may be part of a compound noun, as in 基金发行数据 and 发布日历. That is so
// if a noun runs straight into it, or if the clause ends in a word for a report. A tool that does make the change
// nearly always says so in its name too. A verb for deleting is rarely part of a noun, so it takes both signs.
func isInCompound(text string, clause []token, i int) bool {
	before := at(clause, i-1)
	const introduces = lexicon.LeadIn | lexicon.Conjunction | lexicon.Self
	followsCoverb := slices.ContainsFunc(clause[:i], func(t token) bool { return t.Is(lexicon.Coverb) })
	if followsCoverb {
		return false
	}
	followsNoun := before.Is(lexicon.Chinese) && !before.Is(introduces) && before.Verb == nil
	last := clause[len(clause)-1]
	endsInReport := reportNouns.Ends(text[:last.end]) || clause[i].Verb.Noun && last.Is(lexicon.Information)
	if clause[i].Verb.Class == lexicon.Delete {
		return followsNoun && endsInReport
	}
	return followsNoun || endsInReport && !before.Is(lexicon.LeadIn)
}

// isChineseVerb tells the verb in 删除订单 from the parts of noun phrases in 已删除订单, 删除的订单, 删除时间 and 订单管理.
func isChineseVerb(clause []token, i int) bool {
	t := clause[i]
	before := at(clause, i-1)
	next := at(clause, i+1)
	switch {
	case before.Is(lexicon.StateBefore) && !clause[0].Is(lexicon.Coverb), endsNoun(clause, i):
		return false
	case t.Verb.Class == lexicon.Run && next.Verb != nil && next.Is(lexicon.Chinese):
		// In 进行退款 the second verb is the act.
		return false
	case t.Verb.Base == "call" && (next.Is(lexicon.Self) || i > 0):
		return false
	case t.Verb.Noun && next.word == "":
		// At the end of a clause it has no object, unless that came first: 对订单进行退款.
		return before.Is(lexicon.Conjunction) || before.Verb != nil && before.Verb.Class == lexicon.Run
	case t.Verb.Noun:
		return i == 0 || before.Is(lexicon.LeadIn|lexicon.Conjunction) ||
			clause[0].Is(lexicon.Coverb) && !laterVerb(clause[i+1:])
	}
	return next.word != "" || i > 0
}

// endsNoun reports whether the word after the verb at i makes a noun phrase of it: 创建的, 创建后, 按创建时间.
func endsNoun(clause []token, i int) bool {
	before := at(clause, i-1)
	next := at(clause, i+1)
	after := at(clause, i+2)
	switch {
	case !next.Is(lexicon.StateAfter):
		return false
	case next.word == "的":
		return true
	case len(next.word) > len("字"):
		return i > 0 && !before.Is(lexicon.LeadIn|lexicon.Conjunction) && clause[i].Verb.Effect != read
	}
	// One character may as well open the object: 删除人才.
	return !after.Is(lexicon.Chinese) || after.Verb != nil || after.Is(lexicon.Grammar)
}

func laterVerb(tokens []token) bool {
	for _, t := range tokens {
		if t.Verb != nil && !t.Verb.Noun && t.Is(lexicon.Chinese) {
			return true
		}
	}
	return false
}
