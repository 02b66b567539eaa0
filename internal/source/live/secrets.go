package live

import (
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/document"
)

// withoutCredentials masks the credentials that a server quotes in the strings of its listing. A value that names
// one of its tools or parameters is the server's own word, whatever else it was given as.
func (s *Session) withoutCredentials(listing *document.File) (*document.File, error) {
	text := s.spec.secrets.InListing(listing.Text, func(value string) bool {
		isKey := strings.Contains(listing.Text, `"`+value+`": `)
		isToolName := strings.Contains(listing.Text, "\n      \"name\": \""+value+`"`)
		return isKey || isToolName
	})
	if text == listing.Text {
		return listing, nil
	}
	s.quotedCredential.Store(true)
	return document.ParseText(listing.Name, text)
}

// QuotedCredential reports whether List has had to mask one.
func (s *Session) QuotedCredential() bool { return s.quotedCredential.Load() }
