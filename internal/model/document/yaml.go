package document

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

func (f *File) parseYAML() error {
	if err := f.checkYAMLValues(); err != nil {
		return err
	}
	f.spellings = map[*Node]string{}
	converter := yamlConverter{builder: builder{file: f}}
	decoder := yaml.NewDecoder(strings.NewReader(f.Text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
			return &Error{
				Position{f.Name, syntax.Mark.Line, syntax.Mark.Column},
				"invalid YAML: " + syntax.Message + f.likelyCause(syntax.Mark.Line),
			}
		}
		if err != nil {
			return &Error{Position{File: f.Name}, "invalid YAML: " + err.Error()}
		}
		for _, content := range document.Content {
			root, err := converter.convert(content, 1, false)
			if err != nil {
				return err
			}
			if root.kind != Null {
				f.Roots = append(f.Roots, root)
			}
		}
	}
}

// likelyCause returns advice for an error at a line, if a common slip there or just above may explain it.
func (f *File) likelyCause(line int) string {
	above := f.offsetOf(line-2, 1)
	start := f.offsetOf(line, 1)
	end := f.offsetOf(line+1, 1)
	text := f.Text[start:end]
	holds := func(part string) bool { return strings.Contains(text, part) }
	space := strings.IndexAny(f.Text[above:end], "\u00a0\u3000")
	switch {
	case strings.HasPrefix(strings.TrimLeft(text, " "), "\t"):
		return "; indent with spaces, not tabs"
	case holds(" *"), holds("[*"):
		return "; put quotes round a value that starts with *"
	case holds(" ${"), holds("[${"):
		return "; between brackets or braces, put quotes round a value with ${ in it"
	case space >= 0:
		return fmt.Sprintf("; line %d has a no-break or full-width space, which YAML does not take as a space",
			f.positionAt(above+space).Line)
	}
	return ""
}

type yamlConverter struct {
	builder
	aliasNodes, aliasBytes int
	// offsets spares a search for each copy that an alias makes.
	offsets map[*yaml.Node]int
}

func (c *yamlConverter) offset(source *yaml.Node, aliased bool) int {
	offset, known := c.offsets[source]
	if !known {
		offset = c.file.offsetOf(source.Line, source.Column)
	}
	if aliased && !known {
		if c.offsets == nil {
			c.offsets = map[*yaml.Node]int{}
			c.file.copied = map[int]bool{}
		}
		c.offsets[source], c.file.copied[offset] = offset, true
	}
	return offset
}

func (c *yamlConverter) convert(source *yaml.Node, depth int, aliased bool) (*Node, error) {
	if source.Kind == yaml.AliasNode {
		return c.convert(source.Alias, depth, true)
	}
	node := c.newNode(Null, "", c.offset(source, aliased))
	if err := c.charge(node, source, aliased); err != nil {
		return nil, err
	}
	if source.Kind == yaml.ScalarNode {
		node.kind, node.Text = yamlScalar(source)
		if node.Text != source.Value {
			c.file.spellings[node] = source.Value
		}
		return node, nil
	}
	if depth > MaxDepth {
		return nil, c.file.tooDeep(node)
	}
	if source.Kind == yaml.MappingNode {
		return node, c.mapping(node, source, depth, aliased)
	}
	node.kind = Array
	for _, element := range source.Content {
		child, err := c.convert(element, depth+1, aliased)
		if err != nil {
			return nil, err
		}
		node.Append(child)
	}
	return node, nil
}

// charge counts what aliases copy, since a few lines of them can stand for billions of values.
func (c *yamlConverter) charge(at *Node, source *yaml.Node, aliased bool) error {
	if !aliased {
		return nil
	}
	c.aliasNodes++
	c.aliasBytes += len(source.Value)
	if c.aliasNodes > maxAliasValues || c.aliasBytes > MaxFileBytes {
		return c.file.Errorf(at, "aliases expand past the limit of %d values or %d MiB",
			maxAliasValues, MaxFileBytes>>20)
	}
	return nil
}

func (c *yamlConverter) mapping(node *Node, source *yaml.Node, depth int, aliased bool) error {
	node.kind = Object
	var members []*Node
	merged := map[*Node]bool{}
	own := map[string]bool{}
	for i := 0; i+1 < len(source.Content); i += 2 {
		key, err := c.convert(source.Content[i], depth+1, aliased)
		if err != nil {
			return err
		}
		value, err := c.convert(source.Content[i+1], depth+1, aliased)
		if err != nil {
			return err
		}
		if key.kind == Array || key.kind == Object {
			return c.file.Errorf(key, "a key must be text, not %s", key.kind)
		}
		if source.Content[i].ShortTag() != "!!merge" {
			value.Key, value.keyAt = c.file.spelling(key), key.at
			members, own[value.Key] = append(members, value), true
			continue
		}
		mappings := []*Node{value}
		if value.kind == Array {
			mappings = value.items()
		}
		for _, mapping := range mappings {
			if mapping.kind != Object {
				return c.file.Errorf(key, "<< merges mappings, not %s", mapping.kind)
			}
			for _, member := range mapping.items() {
				members, merged[member] = append(members, member), true
			}
		}
	}
	start := len(c.pending)
	for _, member := range members {
		// The mapping's own keys win over merged ones, and an earlier merge over a later one.
		if !merged[member] || !own[member.Key] {
			c.pending = append(c.pending, member)
			own[member.Key] = true
		}
	}
	c.close(node, start)
	return nil
}

// spelling returns a scalar as it was written, for where it is meant as text.
func (f *File) spelling(scalar *Node) string {
	if written, differs := f.spellings[scalar]; differs {
		return written
	}
	return scalar.Text
}

// yamlScalar gives the JSON form of a scalar. Dates, .inf and the like, which JSON lacks, stay strings.
func yamlScalar(source *yaml.Node) (Kind, string) {
	text := source.Value
	switch source.ShortTag() {
	case "!!null":
		return Null, "null"
	case "!!bool":
		return Bool, strconv.FormatBool(strings.EqualFold(text, "true"))
	case "!!int", "!!float":
		if value := jsontext.Value(text); value.Kind() == '0' && value.IsValid() {
			return Number, text
		}
		// Base 10 first: in YAML 1.2, 010 is ten.
		for _, base := range []int{10, 0} {
			if whole, ok := new(big.Int).SetString(text, base); ok {
				return Number, whole.String()
			}
		}
		if value, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(value, 0) && !math.IsNaN(value) {
			return Number, strconv.FormatFloat(value, 'g', -1, 64)
		}
	}
	return String, text
}
