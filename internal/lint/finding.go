package lint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
)

// Finding is one thing that is wrong.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Place
	Message string `json:"message"`
	Help    string `json:"help"`
	// Detail tells apart the findings of one rule at one place, as by naming the target. It is not wording.
	Detail string `json:"detail,omitempty"`
	// Amount is the size of what is over a limit, if the finding is about one. A baseline accepts no more than that.
	Amount Amount `json:"-"`
	// Notes is set if the finding is a language model's.
	Notes *Reading `json:"notes,omitempty"`
	// Related holds the other tools of a pair or group, or the other places of a folded finding.
	Related []Place `json:"related"`
	// Fixes holds the finding's fix or, if it stands for others, those of each.
	Fixes []*Fix `json:"fixes,omitempty"`
	// Folded holds the findings that this one stands for, if they have one cause.
	Folded []*Finding `json:"-"`
	cause  *Cause
	harm   hosts.Harm
	weight int
	failOn Severity
}

// Fingerprint identifies the finding by rule, tool, pointer and detail, so reformatting a file does not change it.
func (f *Finding) Fingerprint() string {
	parts := []string{f.Rule, f.ID(), f.Pointer, f.Detail}
	if f.isAboutServer() {
		parts = []string{f.Rule, f.Server}
		if f.cause.ID != "" {
			parts = append(parts, f.cause.ID)
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

// WithHelp gives the way out.
func (f *Finding) WithHelp(format string, args ...any) *Finding {
	f.Help = fmt.Sprintf(format, args...)
	return f
}

// WithDetail sets Detail.
func (f *Finding) WithDetail(detail string) *Finding {
	f.Detail = detail
	return f
}

// Weighing says how large this case is. A finding that stands for several shows the largest.
func (f *Finding) Weighing(weight int) *Finding {
	f.weight = weight
	return f
}

// As gives this finding a severity other than its rule's. The config still has the last word.
func (f *Finding) As(severity Severity) *Finding {
	f.Severity = severity
	return f
}

// AtKey points at the node's key, such as a parameter's name. That is the default for an object or an array.
func (f *Finding) AtKey() *Finding {
	f.atKey = true
	return f
}

// RelatedTo adds other tools of a pair or group.
func (f *Finding) RelatedTo(tools ...*catalog.Tool) *Finding {
	for _, tool := range tools {
		f.Related = append(f.Related, placeIn(tool, tool.At()))
	}
	return f
}

func compareFindings(a, b *Finding) int {
	order := cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	if order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Rule, b.Rule), strings.Compare(a.Tool, b.Tool), strings.Compare(a.Detail, b.Detail),
		strings.Compare(a.Message, b.Message))
}

// Harm returns what the targets do about the finding.
func (f *Finding) Harm() hosts.Harm { return f.harm }

// Hurting adds what the targets do about the finding, and makes it an error if one is documented to refuse the tool.
func (f *Finding) Hurting(harm hosts.Harm) *Finding {
	if len(harm) > 0 {
		f.Message, f.harm = f.Message+": "+harm.String(), harm
	}
	if harm.Certain() {
		f.Severity = Error
	}
	return f
}
