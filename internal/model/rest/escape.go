package rest

import (
	"net/url"
	"strings"
)

// escape percent-encodes all but the characters that mean nothing anywhere in a URL.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// harmlessReserved holds the reserved characters that cannot end a value in a query. The others, such as & and #, are
// encoded even where a parameter allows reserved characters.
var harmlessReserved = strings.NewReplacer(
	"%3A", ":", "%2F", "/", "%3F", "?", "%40", "@", "%21", "!", "%24", "$", "%27", "'", "%28", "(", "%29", ")", "%2A",
	"*", "%2C", ",",
)

func escapeAllowingReserved(text string) string { return harmlessReserved.Replace(escape(text)) }

func asItIs(text string) string { return text }
