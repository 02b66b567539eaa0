package hosts

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/suggest"
)

// Override replaces limits of a host that have changed since this release. Each key but accepts is a Check.
type Override struct {
	NameLength              *int     `json:"name_length" doc:"The most characters in a tool's name, with any prefix that the host adds. 0 lifts this or any other limit of size."`
	DescriptionLength       *int     `json:"description_length" doc:"The most characters in a tool's description."`
	InstructionsLength      *int     `json:"instructions_length" doc:"The most characters in a server's instructions."`
	ParameterNameLength     *int     `json:"parameter_name_length" doc:"The most characters in a top-level parameter's name."`
	Tools                   *int     `json:"tools" doc:"The most tools at once."`
	SchemaBytes             *int     `json:"schema_bytes" doc:"The most bytes in an input schema, as compact JSON of the keywords that the host keeps."`
	Properties              *int     `json:"properties" doc:"The most properties in an input schema, at all depths."`
	Depth                   *int     `json:"depth" doc:"The most levels of nested objects in an input schema."`
	EnumValues              *int     `json:"enum_values" doc:"The most enum values in an input schema."`
	SchemaCharacters        *int     `json:"schema_characters" doc:"The most characters over an input schema's property names, definition names, and enum and const values."`
	LargeEnumCharacters     *int     `json:"large_enum_characters" doc:"The most characters in one enum of more than 250 values."`
	OptionalParameters      *int     `json:"optional_parameters" doc:"The most optional parameters over all tools at once."`
	UnionParameters         *int     `json:"union_parameters" doc:"The most parameters with anyOf or a list of types over all tools at once."`
	Repetitions             *int     `json:"repetitions" doc:"The highest length or count in a schema that the host can compile into a grammar."`
	NameCharacters          *string  `json:"name_characters" doc:"The punctuation allowed in a tool's name beside ASCII letters and digits, such as _-."`
	ParameterNameCharacters *string  `json:"parameter_name_characters" doc:"The punctuation allowed in a top-level parameter's name."`
	RootKeywords            []string `json:"root_keywords" doc:"The keywords that the host does not take at the root of an input schema."`
	Keywords                []string `json:"keywords" doc:"The keywords that the host does not take anywhere in an input schema."`
	Formats                 []string `json:"formats" doc:"The only values of format that the host takes."`
	PropertyNames           []string `json:"property_names" doc:"The names that a property may not have."`
	Accepts                 []string `json:"accepts" doc:"Checks that no longer apply to the host, such as array_without_items."`
}

func (h *Host) override(changes Override) error {
	for _, check := range changes.Accepts {
		if h.Limit(Check(check)) == nil {
			var known []string
			for _, limit := range h.Limits {
				known = append(known, string(limit.Check))
			}
			return fmt.Errorf("%s: accepts: %w", h.ID, suggest.Unknown("check", check, known))
		}
	}
	lifted := slices.Clone(changes.Accepts)
	for field, value := range reflect.ValueOf(changes).Fields() {
		check := Check(field.Tag.Get("json"))
		if value.IsNil() || field.Name == "Accepts" {
			continue
		}
		switch limit := h.configured(check); value := value.Interface().(type) {
		case *int:
			limit.Max = *value
			if limit.Max == 0 {
				lifted = append(lifted, string(check))
			}
		case *string:
			limit.Characters = Characters(*value)
		case []string:
			limit.Words = value
		}
	}
	h.Limits = slices.DeleteFunc(h.Limits, func(l Limit) bool { return slices.Contains(lifted, string(l.Check)) })
	return nil
}

// configured returns the limit for a check that the config sets. One that the host did not have is a refusal.
func (h *Host) configured(check Check) *Limit {
	if h.Limit(check) == nil {
		h.Limits = append(h.Limits, Limit{Check: check, Outcome: RefusesRequest})
	}
	limit := h.Limit(check)
	limit.Source = Source{Basis: Config}
	limit.Inherited = false
	return limit
}
