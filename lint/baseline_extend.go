package lint

// With returns a baseline that also accepts the given findings. b may be nil.
func (b *Baseline) With(findings []*Finding) *Baseline {
	both := NewBaseline(findings)
	if b != nil {
		for _, entry := range b.entries {
			both.add(entry)
		}
	}
	return both
}
