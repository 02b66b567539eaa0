package document

import "strings"

// Limits on one file.
const (
	MaxFileBytes = 256 << 20
	MaxDepth     = 200
	MaxValues    = 10_000_000

	maxAliasValues = 1_000_000
	// The YAML library's own tree takes several times the memory of ours.
	maxYAMLValues = 2_000_000
	// A value takes about 90 bytes of memory however short its text is, so beyond freeValues each must be paid for
	// with bytesPerValue of the file. Real catalogs have 14 or more.
	freeValues    = 1_000_000
	bytesPerValue = 8
)

// checkValues refuses a file that has count values by the time it reaches offset, if that is too many.
func (f *File) checkValues(count, offset, most int) error {
	switch {
	case count > most:
		return f.errorAt(offset, "more values than the limit of %d", most)
	case count > freeValues+offset/bytesPerValue:
		return f.errorAt(offset, "more tiny values than the limit of %d and one for every %d bytes",
			freeValues, bytesPerValue)
	}
	return nil
}

// checkYAMLValues counts the marks that can start a value, as the library builds a whole document before showing any of
// it.
func (f *File) checkYAMLValues() error {
	count := 0
	for i := range len(f.Text) {
		switch f.Text[i] {
		case '-', ':', '?':
			if i+1 < len(f.Text) && strings.IndexByte(" \t\r\n\xc2\xe2", f.Text[i+1]) < 0 {
				continue
			}
		case ',', '[', '{':
		default:
			continue
		}
		count++
		if err := f.checkValues(count, i, maxYAMLValues); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) tooDeep(at *Node) error {
	return f.Errorf(at, "nested deeper than the limit of %d levels", MaxDepth)
}
