package secret

import (
	"net/url"
	"slices"
	"strings"
	"sync"
)

// Masking values as short as "1" or "true" would garble a message and hide nothing.
const (
	shortestPrivate    = 6
	shortestCredential = 3
)

var (
	// userAndPassword finds them in a URL, and in addresses such as app:pw@tcp(db)/shop and scott/pw@db.
	userAndPassword = lazyPattern(`(?:://[^\s:/@]*:|^[\w.-]+(?::|/))([^\s/]\S*)@[\w\[(]`)
	loneUser        = lazyPattern(`://([^\s:/@]+):?@`)
	afterHost       = lazyPattern(`://[^/\s]*(/[^\s?#]*)`)
	// pair finds the settings in a query, a connection string, a script or JSON.
	pair      = lazyPattern(`([\w.-]+)["']?\s*(?:=|:\s|":)\s*(?:"([^"]*)"|'([^']*)'|\{([^{}"]*)\}|([^\s;&,"'#]+))`)
	tokenLike = lazyPattern(`[\w.+/~-]+=*`)
)

// A role is a reason for which a value is kept. One value can have several.
type role uint8

const (
	// private is any configured value. Messages hide them all.
	private role = 1 << iota
	// unusual is a value that is no ordinary word, and so is taken for a credential unless it is an identity.
	unusual
	// credential is an unusual value that was given as a credential.
	credential
	// issued is a token that a server made.
	issued
	// weakPassword is a credential that could also be an ordinary word.
	weakPassword
	// identity names a person, a team or a host.
	identity
)

// A Set holds the values that one server was given, and may echo. The zero value is empty.
// It is safe for concurrent use.
type Set struct {
	mutex  sync.Mutex
	values []*value
	roles  map[string]role
}

// Add records the value of a variable or header that was written for this server.
func (s *Set) Add(name, text string) {
	for line := range strings.Lines(text) {
		line = withoutScheme(strings.TrimSpace(line))
		s.addOne(name, line, len(line) >= shortestPrivate)
		if !isIdentity(name, line) {
			s.addParts(line)
		}
	}
}

// AddExpanded records a variable that stands in a file, unless it only says where something is.
func (s *Set) AddExpanded(name, text string) {
	if !isPath(text) {
		s.Add(name, text)
	}
}

// AddInherited records what is not harmless in an environment that nobody wrote for this server.
func (s *Set) AddInherited(environment []string) {
	for _, entry := range environment {
		name, text, _ := strings.Cut(entry, "=")
		if len(text) < shortestPrivate || isPath(text) || Harmless(name, text) {
			continue
		}
		if Suspect(name) || !mayBeOrdinary(name, text) {
			s.Add(name, text)
		}
	}
}

// AddCommand records the arguments that are not harmless.
func (s *Set) AddCommand(command []string) {
	for _, argument := range Arguments(command)[min(len(command), 1):] {
		if argument.Harmless(argument.Value) {
			continue
		}
		_, password, hasColon := strings.Cut(argument.Value, ":")
		isAddress := strings.Contains(argument.Value, "@") || strings.HasPrefix(password, "/") ||
			hostName().MatchString(argument.Value)
		if hasColon && !isAddress {
			s.addOne("password", password, false)
		}
		if strings.Contains(argument.Value, "://") {
			s.addParts(argument.Value)
		} else {
			s.Add(argument.Name, argument.Value)
		}
	}
}

// AddURL records what may be secret in an address, which itself may be shown in part.
func (s *Set) AddURL(address string) { s.addParts(address) }

func withoutScheme(text string) string {
	scheme, token, found := strings.Cut(text, " ")
	if found && listed(" bearer basic token ", strings.ToLower(scheme)) {
		return token
	}
	return text
}

// addParts records the pieces of a value that a server might print alone.
func (s *Set) addParts(text string) {
	add := func(name, part string) {
		s.addOne(name, part, false)
		for _, unescape := range []func(string) (string, error){url.PathUnescape, url.QueryUnescape} {
			if plain, err := unescape(part); err == nil {
				s.addOne(name, plain, false)
			}
		}
	}
	if found := userAndPassword().FindStringSubmatch(text); found != nil {
		add("password", found[1])
	} else if found := loneUser().FindStringSubmatch(text); found != nil && len(found[1]) >= shortestPrivate {
		add("token", found[1])
	}
	for _, found := range afterHost().FindAllStringSubmatch(text, -1) {
		for step := range strings.SplitSeq(found[1], "/") {
			if len(step) >= shortestPrivate && !plainStep().MatchString(step) {
				s.addGuess(step)
				if plain, err := url.PathUnescape(step); err == nil {
					s.addGuess(plain)
				}
			}
		}
	}
	for _, found := range pair().FindAllStringSubmatch(text, -1) {
		add(found[1], withoutScheme(strings.Join(found[2:], "")))
	}
	for _, token := range tokenLike().FindAllString(text, -1) {
		if !strings.HasPrefix(token, "//") && len(token) >= shortestGenerated && looksRandom(token) {
			s.addGuess(token)
		}
	}
}

// addOne records a value under the roles that its name and shape give it.
func (s *Set) addOne(name, text string, evenIfHarmless bool) {
	var roles role
	switch {
	case Harmless(name, text), isPath(text):
	case !mayBeOrdinary(name, text):
		roles = private | unusual
		if Suspect(name) && !isIdentity(name, text) {
			roles |= credential
		}
	case Suspect(name) && len(text) >= shortestCredential:
		roles = private
		if namesCredential(name) && !isNoSecret(name, text) && !isIdentity(name, text) {
			roles |= weakPassword
		}
	}
	if evenIfHarmless {
		roles |= private
	}
	if roles != 0 && isIdentity(name, text) {
		roles |= identity
	}
	s.keep(text, roles)
}

// addGuess records a part of a value that only its shape marks as a token.
func (s *Set) addGuess(text string) {
	if !isPath(text) && !mayBeOrdinary("token", text) {
		s.keep(text, private|unusual)
	}
}

// AddToken records a value that is known to be a credential.
func (s *Set) AddToken(text string) {
	if len(text) >= shortestPrivate {
		s.keep(text, private|unusual|credential|issued)
	}
}

func (s *Set) keep(text string, roles role) {
	if roles == 0 {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.roles == nil {
		s.roles = map[string]role{}
	}
	if s.roles[text]|roles == s.roles[text] {
		return
	}
	s.roles[text] |= roles
	isLongCredential := s.roles[text]&credential != 0 && len(text) >= shortestUnmistakable
	isRandom := len(text) >= shortestGenerated && looksRandom(text)
	s.values = slices.DeleteFunc(s.values, func(v *value) bool { return v.text == text })
	s.values = append(s.values, newValue(text, s.roles[text]&issued != 0 || isLongCredential || isRandom))
}

// having returns the values whose roles pass a test.
func (s *Set) having(test func(role) bool) []*value {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(s.values), func(v *value) bool { return !test(s.roles[v.text]) })
}

func (r role) isUnusual() bool { return r&unusual != 0 }

func (r role) isWeakPassword() bool { return r&weakPassword != 0 }

func (r role) isCredential() bool { return r&credential != 0 || r.isUnusual() && r&identity == 0 }

func (s *Set) forMessages() masker {
	return masker{anywhere: s.having(func(role) bool { return true })}
}

func (s *Set) forListings() masker {
	return masker{anywhere: s.having(role.isUnusual), asPasswords: s.having(role.isWeakPassword)}
}

func (s *Set) forResults() masker {
	return masker{anywhere: s.having(role.isCredential), asPasswords: s.having(role.isWeakPassword)}
}

func (s *Set) forFailures() masker {
	// A password that is also the user's name, as "postgres" often is, is masked only where it stands as a password.
	isMasked := func(r role) bool { return r.isCredential() || r.isWeakPassword() && r&identity == 0 }
	return masker{anywhere: s.having(isMasked), asPasswords: s.having(role.isWeakPassword)}
}
