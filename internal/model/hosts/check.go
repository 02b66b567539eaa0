package hosts

// Check names a kind of limit, as the config spells it.
type Check string

// Checks of size, which have a Max.
const (
	NameLength          Check = "name_length"
	DescriptionLength   Check = "description_length"
	InstructionsLength  Check = "instructions_length"
	ParameterNameLength Check = "parameter_name_length"
	Tools               Check = "tools"
	SchemaBytes         Check = "schema_bytes"
	Properties          Check = "properties"
	Depth               Check = "depth"
	EnumValues          Check = "enum_values"
	SchemaCharacters    Check = "schema_characters"
	LargeEnumCharacters Check = "large_enum_characters"
	OptionalParameters  Check = "optional_parameters"
	UnionParameters     Check = "union_parameters"
	Repetitions         Check = "repetitions"
)

// LargeEnum is the number of values above which LargeEnumCharacters applies.
const LargeEnum = 250

// Checks that have Characters.
const (
	NameCharacters          Check = "name_characters"
	ParameterNameCharacters Check = "parameter_name_characters"
)

// Checks that have Words.
const (
	RootKeywords  Check = "root_keywords"
	Keywords      Check = "keywords"
	Formats       Check = "formats"
	PropertyNames Check = "property_names"
)

// Checks for something that a host does not take at all.
const (
	NameStart                   Check = "name_start"
	ParameterNameStart          Check = "parameter_name_start"
	EmptyDescription            Check = "empty_description"
	Invalid2020                 Check = "invalid_2020_12"
	InvalidUndeclared           Check = "invalid_default_dialect"
	InvalidDraft07              Check = "invalid_draft_07"
	ArrayWithoutItems           Check = "array_without_items"
	RootWithoutProperties       Check = "root_without_properties"
	EmptyProperties             Check = "empty_properties"
	UntypedProperty             Check = "untyped_property"
	UndefinedRequired           Check = "undefined_required"
	PropertiesOnNonObject       Check = "properties_on_non_object"
	TypeList                    Check = "type_list"
	NonStringEnum               Check = "non_string_enum"
	EmptyEnumString             Check = "empty_enum_string"
	StructuredEnum              Check = "structured_enum"
	Lookaround                  Check = "pattern_lookaround"
	UnicodeProperty             Check = "pattern_unicode_property"
	Backreference               Check = "pattern_backreference"
	WordBoundary                Check = "pattern_word_boundary"
	OpenObject                  Check = "open_object"
	OptionalProperty            Check = "optional_property"
	Recursion                   Check = "recursion"
	MinItemsAboveOne            Check = "min_items_above_one"
	AnyOfBesideType             Check = "any_of_beside_type"
	CompoundAllOf               Check = "compound_all_of"
	AnyOfSiblings               Check = "any_of_siblings"
	TypeBesideUnion             Check = "type_beside_union"
	ReferenceSiblings           Check = "reference_siblings"
	ReferenceParameter          Check = "reference_parameter"
	ReferenceOutsideDefs        Check = "reference_outside_defs"
	DraftDefinitions            Check = "draft_definitions"
	Reference                   Check = "reference"
	ConstrainedTypeList         Check = "constrained_type_list"
	UntypedEnum                 Check = "untyped_enum"
	BooleanOrTuple              Check = "boolean_or_tuple"
	UnsafeNumber                Check = "unsafe_number"
	NulEscape                   Check = "pattern_nul_escape"
	GenAIConversion             Check = "genai_conversion"
	BooleanAdditionalProperties Check = "boolean_additional_properties"
	StrictConversion            Check = "strict_conversion"
	GrammarSchema               Check = "grammar_schema"
	GrammarPattern              Check = "grammar_pattern"
)

// Checks that a directory's review makes.
const (
	NoTitle            Check = "no_title"
	NoDescription      Check = "no_description"
	NoEffectHint       Check = "no_effect_hint"
	UnsetHint          Check = "unset_hint"
	MixedEffects       Check = "mixed_effects"
	UnnamedAPI         Check = "unnamed_api"
	RemoteInstructions Check = "remote_instructions"
	Promotion          Check = "promotion"
	ConversationInput  Check = "conversation_input"
	SecretInput        Check = "secret_input"
)
