package index

import (
	"cmp"
	"strings"
)

// findSuccessors finds the tools that have a newer version on the surface. Tools are versions of one
// another when their servers and names agree but for an ending such as _v2.
func (s *Surface) findSuccessors() map[int]string {
	type family struct{ server, name string }
	type member struct {
		place   int
		version string
	}
	classify := func(place int) (family, string) {
		card := s.cardAt(place)
		server, serverVersion := cutVersion(card.Server())
		name, nameVersion := cutVersion(card.Name())
		return family{server, name}, cmp.Or(card.Version, nameVersion, serverVersion)
	}
	newest := map[family]member{}
	for place := range s.positions {
		key, version := classify(place)
		// A deprecated tool supersedes nothing.
		if version != "" && s.cardAt(place).Deprecated == "" && compareVersions(version, newest[key].version) > 0 {
			newest[key] = member{place, version}
		}
	}
	successors := map[int]string{}
	for place := 0; place < s.Len() && len(newest) > 0; place++ {
		key, version := classify(place)
		latest, ok := newest[key]
		if ok && latest.place != place && compareVersions(cmp.Or(version, "1"), latest.version) < 0 {
			successors[place] = s.cardAt(latest.place).ID
		}
	}
	return successors
}

const digits = "0123456789"

// cutVersion splits "export_v2" and "exportV2" into "export" and "2". "ipv6" has no version.
func cutVersion(name string) (stem, version string) {
	head := strings.TrimRight(name, digits)
	if len(head) == len(name) || len(head) < 2 {
		return name, ""
	}
	marker, before := head[len(head)-1], head[len(head)-2]
	switch {
	case (marker == 'v' || marker == 'V') && strings.IndexByte("_-.", before) >= 0:
		return head[:len(head)-2], name[len(head):]
	case marker == 'V' && 'a' <= before && before <= 'z':
		return head[:len(head)-1], name[len(head):]
	}
	return name, ""
}

// compareVersions orders versions by their numbers, so that 1.10 follows 1.9 and dates work too.
// A pre-release such as 2.0.0-beta comes before its release, and no version comes before any.
func compareVersions(a, b string) int {
	if a == b || a == "" || b == "" {
		return cmp.Compare(len(a), len(b))
	}
	a = strings.TrimLeft(a, "vV")
	b = strings.TrimLeft(b, "vV")
	for startsWithDigit(a) || startsWithDigit(b) {
		var x, y string
		x, a = cutNumber(a)
		y, b = cutNumber(b)
		order := cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y))
		if order != 0 {
			return order
		}
	}
	a, _, _ = strings.Cut(a, "+")
	b, _, _ = strings.Cut(b, "+")
	if a == "" || b == "" {
		return cmp.Compare(len(b), len(a))
	}
	return strings.Compare(a, b)
}

// cutNumber takes the leading number, without its zeros, and the separator before the next one.
func cutNumber(version string) (number, rest string) {
	rest = strings.TrimLeft(version, digits)
	number = strings.TrimLeft(version[:len(version)-len(rest)], "0")
	if len(rest) < len(version) && len(rest) > 1 && (rest[0] == '.' || rest[0] == '-') && startsWithDigit(rest[1:]) {
		rest = rest[1:]
	}
	return number, rest
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }
