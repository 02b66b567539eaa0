package secret

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

const (
	// identityWords end the names of values that say who or where, and prove nothing.
	identityWords = " user username login email mail account tenant team org organization owner project workspace " +
		"subscription channel site subdomain domain host hostname server cluster instance bucket database namespace "
	idWords = " id ids uuid guid sid arn "
	// orderingKeys come before "key" in the names of keys that sort or name things.
	orderingKeys = " sort partition primary foreign range row id project space issue cache object routing page "
)

var (
	oneWord      = lazyPattern(`^\pL+$`)
	fewWords     = lazyPattern(`^\pL+([ ._/-](\pL+|\d{1,2}))*$`)
	numberOrDate = lazyPattern(`^\d[\d.-]*$`)
	emailAddress = lazyPattern(`^[\pL\d._%+-]+@([\pL\d-]+\.)+\pL{2,}$`)
	hostName     = lazyPattern(`^([a-z\d-]+\.)+[a-z]{2,12}(:\d{1,5})?$|^\d{1,3}(\.\d{1,3}){3}(:\d{1,5})?$`)
	// identifier is a name or an ID, without the punctuation of an address or a connection string.
	identifier = lazyPattern(`^[\pL\d ._,@\\-]+$`)
	longRun    = lazyPattern(`[A-Za-z\d]{20}`)
)

// namesCredential reports whether a name is that of a credential itself, as TOKEN is and TOKEN_FILE is not.
func namesCredential(name string) bool { return Suspect(name) && !namesSetting(name) }

// lastWords returns the last two words of a name. Those that it lacks are empty.
func lastWords(name string) (qualifier, kind string) {
	parts := append([]string{"", ""}, words.Split(name)...)
	return parts[len(parts)-2], parts[len(parts)-1]
}

// isIdentity reports whether a value names a person, a team or a host. Results are full of those, and need them.
func isIdentity(name, text string) bool {
	_, kind := lastWords(name)
	switch {
	case Suspect(name):
		// AUTH_EMAIL names a person, while SESSION_ID is a credential.
		return listed(" user username login email domain host ", kind) && identifier().MatchString(text) &&
			!longRun().MatchString(text)
	case emailAddress().MatchString(text), hostName().MatchString(text):
		return true
	case listed(idWords, kind):
		return identifier().MatchString(text) || strings.HasPrefix(text, "arn:")
	}
	// Some services take a token in the place of a user's name.
	return listed(identityWords, kind) && identifier().MatchString(text) && !longRun().MatchString(text)
}

// isNoSecret reports whether a value is no credential whatever its name says: a placeholder, a file, a way of
// signing in, or a key that sorts or names things.
func isNoSecret(name, text string) bool {
	qualifier, kind := lastWords(name)
	lower := strings.ToLower(text)
	isPlaceholder := strings.HasPrefix(strings.TrimLeft(lower, "<"), "your")
	isFile := listed(" .json .pem .yaml .yml .toml .db ", filepath.Ext(lower)) && !strings.Contains(text, ":")
	switch {
	case listed(" true false yes off none null ", lower):
		return true
	case kind == "key" && listed(orderingKeys, qualifier):
		return len(text) < shortestGenerated || !looksRandom(text)
	case looksRandom(text):
		return false
	case kind == "auth":
		return oneWord().MatchString(text) || strings.Contains(lower, "oauth") || strings.Contains(lower, "account")
	}
	return isPlaceholder || isFile
}

// mayBeOrdinary reports whether a value could stand in a tool or a result by coincidence, as the password "postgres"
// or a number could. Masking it everywhere would spoil them.
func mayBeOrdinary(name, text string) bool {
	isNumber := numberOrDate().MatchString(text)
	switch {
	case len(text) < shortestPrivate, len(text) < 8 && isNumber, isNoSecret(name, text):
		return true
	case looksRandom(text):
		return false
	case Suspect(name):
		return len(text) < 12 && oneWord().MatchString(text) && !strings.ContainsFunc(text[1:], unicode.IsUpper)
	}
	// Some servers are given the text of their descriptions.
	hasSeveralWords := strings.ContainsFunc(text, func(r rune) bool { return r == ' ' || unicode.Is(unicode.Han, r) })
	isProse := hasSeveralWords && !strings.ContainsAny(text, "={")
	return isProse || len(text) < 16 && fewWords().MatchString(text) || len(text) < 12 && isNumber
}
