package lint

// Reading is the part of a finding that comes from the notes of a language model.
type Reading struct {
	Model string `json:"model"`
	// Quote is the tool's own words on which the finding rests.
	Quote string `json:"quote"`
}

// FromNotes marks the finding as a language model's, which makes it a warning at most. A tool's text can talk a model
// into anything, so not even the config makes it an error.
func (f *Finding) FromNotes(model, quote string) *Finding {
	f.Notes = &Reading{Model: model, Quote: quote}
	return f.As(Warning)
}

// IsError reports whether the config has made the running rule's findings errors.
func (p *Pass) IsError() bool { return p.rule.severity == Error }

// severityOf returns the severity of one of the rule's findings, once the config has had its say.
func (rule *enabledRule) severityOf(f *Finding) Severity {
	if rule.severity == "" || f.Notes != nil && rule.severity == Error {
		return f.Severity
	}
	return rule.severity
}
