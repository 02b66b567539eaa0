package lexicon

// A Role is a list of data/words.txt that a word is in. A word can have several.
type Role uint64

// The roles in a sentence.
const (
	Determiner   Role = 1 << iota // shows that the word before it is a verb
	Preposition                   // ends an object
	Subordinator                  // what follows is not the tool's own act
	Conjunction
	Negation
	LeadIn      // may stand before a sentence's verb
	Self        // what a description calls its own tool
	Particle    // second half of a phrasal verb
	Information // a thing that is only looked at, so the word before it is a noun: order history
	Place       // where a file is put
	Session     // a thing that ends with the session
	Overlay     // a thing that is only drawn over a screen, so that showing or hiding it hardly counts
	Modifier    // says nothing of a name's subject
	Warning     // admits a risk
	StateBefore // Chinese: the next verb is a state, as in 已删除
	StateAfter  // Chinese: the verb before is part of a noun phrase, as in 创建的 and 创建时间
	Coverb      // Chinese: opens a phrase that comes before the verb
	Pause       // a comma
	Divider     // a colon, dash or bar, after which a sentence may start afresh
	Identifier  // code, a quotation or the name of a tool
	Chinese

	Facet     // says only "what there is to know" about the noun before it: order info
	View      // a loose word for what is told of something, which only a description can tell apart: order statistics
	Puff      // praises or dates a tool, and so does not say when to choose it
	Padding   // says nothing about which tool a description is of
	Quantity  // makes a tool one for several things
	Filler    // leaves a name as vague as it was
	Mass      // a noun whose plural means no more than its singular
	Empty     // a noun that fits whatever any tool works on
	CatchAll  // a noun that says only that some work is done
	Machinery // a noun for the call itself, which is an object only under a verb that is not about running it
	Generic   // an action that needs an object to mean anything
	Question  // shows that a query asks to read

	Aside      // heads a section on arguments or replies, where verbs are not the tool's own acts
	OwnHeading // ends such a section

	SelectorKey  // a parameter that chooses what a call does
	ProgramKey   // a parameter that may take a command or code
	StatementKey // a parameter that takes SQL or the like
	AddressKey   // a parameter that says where a request goes
	OutputKey    // with a PathKey after it, names a file to write
	PathKey
	TriggerKey      // a parameter that has something changed, whatever the tool does otherwise
	WrapperKey      // an object in which generated tools wrap their real parameters
	ConversationKey // a parameter that takes the user's conversation with the model
	SecretKey       // a parameter that takes a credential, or a card or identity number
	ReadingLanguage // a query language that has no way to write
	HintKey         // a parameter that tools which only read seldom have

	Output // a thing that a tool may make only to put in its reply

	// Grammar holds the roles that shape a sentence.
	Grammar = Chinese - 1
)

func rolesByList() map[string]Role {
	return map[string]Role{
		"determiner": Determiner, "preposition": Preposition, "subordinator": Subordinator, "conjunction": Conjunction,
		"negation": Negation, "leadin": LeadIn, "self": Self, "particle": Particle, "information": Information,
		"place":   Place,
		"session": Session, "overlay": Overlay, "modifier": Modifier, "warning": Warning, "statebefore": StateBefore,
		"stateafter": StateAfter, "coverb": Coverb, "whole": Chinese, "facet": Facet, "view": View, "puff": Puff,
		"padding":  Padding,
		"quantity": Quantity, "filler": Filler, "mass": Mass, "empty": Empty, "catchall": CatchAll,
		"machinery": Machinery,
		"generic":   Generic, "question": Question, "aside": Aside, "own": OwnHeading, "selectorkey": SelectorKey,
		"programkey": ProgramKey, "statementkey": StatementKey, "addresskey": AddressKey,
		"readinglanguages": ReadingLanguage,
		"outputkey":        OutputKey, "pathkey": PathKey, "triggerkey": TriggerKey,
		"conversationkey": ConversationKey, "secretkey": SecretKey,
		"hintkey": HintKey, "wrapperkey": WrapperKey, "outputs": Output, "renderings": Output,
	}
}
