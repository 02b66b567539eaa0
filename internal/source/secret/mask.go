package secret

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Masked is what stands in the place of a secret.
const Masked = "***"

// contextBytes is how much of the text before a word is read to tell whether it is given as a password.
const contextBytes = 80

var (
	// endsWithEscape matches text whose last letter or digit belongs to an escape or a flag, and so to no word.
	endsWithEscape = lazyPattern(`(?:%(?:25)?[[:xdigit:]]{2}|\\[nrt]|\\u[[:xdigit:]]{4}|(?:^|\s)-[pP])$`)
	// endsWithUser matches the start of an address such as postgres://app:, app: or scott/.
	endsWithUser = lazyPattern(`(?i)(?:[\w.-]|//)(?::|/|%3A)$`)
	// endsWithFlag matches what commands, headers, SQL and Chinese prose put before a password.
	endsWithFlag = lazyPattern(`(?i)(?:(?:^|[\s"'])-p\s*|(?:\s-u|--user)[\s=]+["']?[\w.@-]+:|\bbearer\s+|` +
		`\bidentified\s+by\s+|(?:密码|口令|密钥)\s*[:：=是为]\s*)[\\"'“]*$`)
	// endsWithLabel captures the name in name=, "name": ", <name>, name is, name ' and --name.
	endsWithLabel = lazyPattern(
		`([\w.-]+)(?:[\\"'*\]]*\s*(?:=>?|:|>|%3[dD]|\sis\s)\s*[\\"'{` + "`" + `]*|\s+[\\"']+)$|` +
			`(?:^|\s)(--?[\w.-]+)\s+$`,
	)
)

// A masker hides some values wherever they stand as a whole word, and others only where they are given as a password.
type masker struct {
	anywhere    []*value
	asPasswords []*value
}

// mask returns the text with its secrets hidden. label is the name under which the whole text stands, if it has one.
func (m masker) mask(text, label string) string {
	for _, v := range mayBeIn(text, m.anywhere) {
		text = v.replace(text, func(_, _ string) bool { return true })
	}
	for _, v := range mayBeIn(text, m.asPasswords) {
		text = v.replace(text, func(before, after string) bool {
			if before == "" && after == "" {
				return namesCredential(label)
			}
			return standsAsPassword(before, after)
		})
	}
	return text
}

// mayBeIn returns the values that text may hold. The longest come first, so that no part of one survives the masking
// of another.
func mayBeIn(text string, values []*value) []*value {
	var found []*value
	for _, v := range values {
		if strings.Contains(text, v.anchor) {
			found = append(found, v)
		}
	}
	slices.SortStableFunc(found, func(a, b *value) int { return len(b.text) - len(a.text) })
	return found
}

// replace masks each occurrence of the value that isSecret accepts, given the text on both sides of it.
func (v *value) replace(text string, isSecret func(before, after string) bool) string {
	var masked strings.Builder
	copied := 0
	for _, match := range v.pattern().FindAllStringIndex(text, -1) {
		if match[0] < copied {
			continue
		}
		start, end := match[0], match[1]
		if v.isUnmistakable {
			// No word holds such a value by chance, so the whole word is the secret.
			start, end = wholeWord(text, copied, start, end)
		} else if joinsBefore(text, start) || joinsAfter(text, end) {
			continue
		}
		if isSecret(text[:start], text[end:]) {
			masked.WriteString(text[copied:start])
			masked.WriteString(Masked)
			copied = end
		}
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// wholeWord widens text[start:end] to the ends of its word or to an underscore, but not to before first.
func wholeWord(text string, first, start, end int) (int, int) {
	for start > first && text[start-1] != '_' && joinsBefore(text, start) {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	for joinsAfter(text, end) && text[end] != '_' {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return start, end
}

// joinsAfter reports whether an offset is in the middle of a word.
func joinsAfter(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return isInWord(before) && isInWord(after)
}

// joinsBefore is joinsAfter for the start of a value, where an escape such as %20 may come first.
func joinsBefore(text string, offset int) bool {
	const longestEscape = len(`\u0000`)
	return joinsAfter(text, offset) && !endsWithEscape().MatchString(text[max(offset-longestEscape, 0):offset])
}

// isInWord is false for the scripts that put no space between words.
func isInWord(r rune) bool {
	isUnspaced := unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
	return r == '_' || unicode.IsDigit(r) || unicode.IsLetter(r) && !isUnspaced
}

// standsAsPassword reports whether the text around a word presents it as a credential.
func standsAsPassword(before, after string) bool {
	before = before[max(len(before)-contextBytes, 0):]
	isBeforeHost := strings.HasPrefix(after, "@") || strings.HasPrefix(after, "%40")
	if isBeforeHost && endsWithUser().MatchString(before) {
		return true
	}
	if endsWithFlag().MatchString(before) {
		return true
	}
	label := endsWithLabel().FindStringSubmatch(before)
	return label != nil && namesCredential(label[1]+label[2])
}

// InMessage masks every configured value in text that is to be shown to an operator or logged.
func (s *Set) InMessage(text string) string { return s.forMessages().mask(text, "") }

// InData masks the credentials in text that a program or a model will use. Identities and ordinary words stay.
func (s *Set) InData(text string) string { return s.forResults().mask(text, "") }

// InFailure is InData for the text of an error, which may quote a password with nothing to mark it as one.
func (s *Set) InFailure(text string) string { return s.forFailures().mask(text, "") }
