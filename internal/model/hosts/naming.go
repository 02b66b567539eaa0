package hosts

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf8"
)

// Naming is how a host makes the name that the model sees. The zero value passes a tool's name on as it is.
type Naming struct {
	// Prefix goes before the tool's name, with {server} standing for the server's.
	Prefix string
	// Separator is what ends the server's name in the prefix, if the name is split there again.
	Separator string
	// AsksServer says that the server's name is the title or name that it gives itself, with each run of other
	// characters than letters, digits and "_.-" made one underscore.
	AsksServer bool
	// MarksOnce says that what the prefix has before {server} is left out if the server's name starts with it.
	MarksOnce bool
	// LowerServer and ServerLength say that the server's name is put in lower case and cut.
	LowerServer  bool
	ServerLength int
	// Keeps, unless empty, says that all other characters become underscores.
	Keeps Characters
	// CutsMiddle says that a name over the limit loses its middle, not its end.
	CutsMiddle bool
	// NumbersServers says that two servers with one prefix get a digit each, so their tools never collide.
	NumbersServers bool
	// HashesClashes says that names which would collide get a hash each, so they never do.
	HashesClashes bool
	Source        Source
}

// Clean replaces the characters that the host does not keep.
func (n *Naming) Clean(name string) string {
	if n.Keeps == "" {
		return name
	}
	return n.Keeps.clean(name)
}

// Server is what a server is called.
type Server struct {
	// Key is its name in the user's configuration. SelfName and Title are what it calls itself, if known.
	Key, SelfName, Title string
}

// NameOf returns the name by which the host knows a server.
func (h *Host) NameOf(server Server) string {
	if h.Naming.AsksServer {
		return cmp.Or(server.Title, server.SelfName, server.Key)
	}
	return server.Key
}

// Prefixes reports whether the host keeps servers' tools apart by putting the server's name before each.
func (h *Host) Prefixes() bool { return h.Naming.Prefix != "" }

// FullName returns a tool's name once the host has prefixed and cleaned it, before any cut.
func (h *Host) FullName(of Server, tool string) string {
	naming := &h.Naming
	if naming.Prefix == "" && naming.Keeps == "" {
		return tool
	}
	server := h.NameOf(of)
	if naming.AsksServer {
		server = Characters("_.-").squeeze(server)
	}
	if naming.LowerServer {
		server = strings.ToLower(server)
	}
	if naming.ServerLength > 0 && utf8.RuneCountInString(server) > naming.ServerLength {
		server = string([]rune(server)[:naming.ServerLength])
	}
	name := strings.Replace(naming.Prefix, "{server}", server, 1) + tool
	mark, _, _ := strings.Cut(naming.Prefix, "{server}")
	if naming.MarksOnce && strings.HasPrefix(name[len(mark):], mark) {
		name = name[len(mark):]
	}
	return naming.Clean(name)
}

// Rename returns the name that the model sees: prefixed, cleaned and cut. A name that the host refuses comes back
// uncut. A hash has the host's length but not its digits.
func (h *Host) Rename(server Server, tool string) string {
	name := h.FullName(server, tool)
	limit := h.Limit(NameLength)
	if limit == nil || utf8.RuneCountInString(name) <= limit.Max {
		return name
	}
	const ellipsis, hashBytes = "...", 6
	runes := []rune(name)
	switch {
	case limit.Outcome == HashesName:
		sum := sha256.Sum256([]byte(server.Key + "/" + tool))
		suffix := "_" + hex.EncodeToString(sum[:hashBytes])
		return string(runes[:max(limit.Max-len(suffix), 0)]) + suffix
	case limit.Outcome != CutsName:
		return name
	case h.Naming.CutsMiddle:
		half := max(limit.Max-len(ellipsis), 0) / 2
		return string(runes[:half]) + ellipsis + string(runes[len(runes)-half:])
	}
	return string(runes[:limit.Max])
}
