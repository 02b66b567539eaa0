package schema

import (
	"net/netip"
	"regexp"
	"strings"
	"sync"
)

// The grammars of RFC 3986, 3987 and 6570, as patterns.
const (
	percentEncoded = `%[[:xdigit:]]{2}`
	asciiUnescaped = `A-Za-z0-9._~!$&'()*+,;=\-`
	// unicodeUnescaped is what an IRI adds to a URI, and privateUse what it adds in its query alone.
	unicodeUnescaped = `\x{A0}-\x{D7FF}\x{F900}-\x{FDCF}\x{FDF0}-\x{FFEF}\x{10000}-\x{EFFFD}`
	privateUse       = `\x{E000}-\x{F8FF}\x{F0000}-\x{10FFFD}`

	templateLetter   = `(?:\w|` + percentEncoded + `)`
	templateVariable = templateLetter + `(?:\.?` + templateLetter + `)*(?::[1-9]\d{0,3}|\*)?`
	templateLiteral  = `[!#$&-;=?-\[\]_a-z~` + unicodeUnescaped + privateUse + `]|` + percentEncoded
)

func lazyPattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

var (
	uriSyntax   = lazyPattern(addressPattern("", ""))
	iriSyntax   = lazyPattern(addressPattern(unicodeUnescaped, privateUse))
	futureIP    = lazyPattern(`^[vV][[:xdigit:]]+\.[:` + asciiUnescaped + `]+$`)
	uriTemplate = lazyPattern(`^(?:` + templateLiteral + `|\{[+#./;?&=,!@|]?` + templateVariable +
		`(?:,` + templateVariable + `)*\})*$`)
	// mailbox is what stands before the @ of an address: words with dots between them, or a quoted string.
	mailbox = lazyPattern(`^(?:[^\x00-\x20\x7f"(),.:;<>@\[\\\]]+(?:\.[^\x00-\x20\x7f"(),.:;<>@\[\\\]]+)*` +
		`|"(?:[^\x00-\x1f\x7f"\\]|\\[ -~])*")$`)
	// notJavaScript finds an escape or a group that the engine takes from other languages.
	notJavaScript = lazyPattern(`(?:^|[^\\])(?:\\\\)*(?:\\[aeAGZz]|\(\?(?:[#>'(P]|[a-z-]+\)))`)
)

// addressPattern matches a reference, and captures its scheme, a host in brackets, and a path with no host before it.
func addressPattern(extra, extraInQuery string) string {
	oneOf := func(others string) string {
		return `(?:[` + asciiUnescaped + extra + others + `]|` + percentEncoded + `)`
	}
	authority := `//(?:` + oneOf(`:`) + `*@)?(?:\[([^\]]+)\]|` + oneOf(``) + `*)(?::\d*)?`
	segments := `(?:/` + oneOf(`:@`) + `*)*`
	scheme := `(?:([A-Za-z][A-Za-z0-9+.\-]*):)?`
	pathAlone := `(/?(?:` + oneOf(`:@`) + `+` + segments + `)?)`
	query := `(?:\?` + oneOf(`:@/?`+extraInQuery) + `*)?`
	fragment := `(?:#` + oneOf(`:@/?`) + `*)?`
	return `^` + scheme + `(?:` + authority + segments + `|` + pathAlone + `)` + query + fragment + `$`
}

// formatTest returns the test for a format, or nil for one that is left to the library, which is too lenient on these.
func formatTest(format string) func(text string) bool {
	switch format {
	case "uri":
		return func(text string) bool { return isAddress(uriSyntax(), text, true) }
	case "uri-reference":
		return func(text string) bool { return isAddress(uriSyntax(), text, false) }
	case "iri":
		return func(text string) bool { return isAddress(iriSyntax(), text, true) }
	case "iri-reference":
		return func(text string) bool { return isAddress(iriSyntax(), text, false) }
	case "uri-template":
		return func(text string) bool { return uriTemplate().MatchString(text) }
	case "hostname":
		return func(text string) bool { return isASCII(text) && isHostname(text) }
	case "idn-hostname":
		return isHostname
	case "email":
		return func(text string) bool { return isASCII(text) && isEmail(text) }
	case "idn-email":
		return isEmail
	case "ipv4":
		return isIPv4
	case "regex":
		return isJavaScriptPattern
	}
	return nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
}

func isAddress(syntax *regexp.Regexp, text string, needsScheme bool) bool {
	parts := syntax.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	scheme, bracketedHost, path := parts[1], parts[2], parts[3]
	firstSegment, _, _ := strings.Cut(path, "/")
	if scheme == "" && (needsScheme || strings.Contains(firstSegment, ":")) {
		return false
	}
	return bracketedHost == "" || isIPv6(bracketedHost) || futureIP().MatchString(bracketedHost)
}

func isIPv4(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Is4()
}

func isIPv6(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Is6() && address.Zone() == ""
}

func isEmail(text string) bool {
	at := strings.LastIndexByte(text, '@')
	if at < 0 || !mailbox().MatchString(text[:at]) {
		return false
	}
	domain := text[at+1:]
	if !strings.HasPrefix(domain, "[") || !strings.HasSuffix(domain, "]") {
		return isHostname(domain)
	}
	address, isVersion6 := strings.CutPrefix(domain[1:len(domain)-1], "IPv6:")
	if isVersion6 {
		return isIPv6(address)
	}
	return isIPv4(address)
}

func isJavaScriptPattern(text string) bool {
	_, err := compilePattern(text)
	return err == nil && !notJavaScript().MatchString(text)
}
