package confusable

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/meaning/reading"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
)

// A way is how an umbrella tool does a narrower tool's job. Both fields are empty if it always does.
type way struct{ parameter, value string }

// wayOf returns how wide does narrow's job among others, or nil.
func wayOf(wide, narrow *profile) *way {
	if narrow.action == "" || len(narrow.name.Objects) == 0 || len(narrow.name.Others) > 0 {
		return nil
	}
	if found := selectsAction(wide, narrow); found != nil {
		return found
	}
	if narrow.action == "search" && wide.action == "get" {
		return searchesToo(wide, narrow)
	}
	if wide.action != narrow.action {
		return nil
	}
	if saysTheSame(wide, narrow) || returnsToo(wide, narrow) {
		return &way{}
	}
	added := without(narrow.name.Objects, wide.name.Objects)
	if len(added) == 0 || !within(wide.name.Objects, narrow.name.Objects) {
		return nil
	}
	if found := selectsKind(wide, narrow, added); found != nil {
		return found
	}
	return takesField(wide, narrow, added)
}

// selectsAction finds the value by which order_write(action: "cancel") does what cancel_order does.
func selectsAction(wide, narrow *profile) *way {
	// Under list_plans, an action of "cancel" only filters.
	if wide.name.Main.SurelyReads() && wide.action != narrow.action {
		return nil
	}
	var best *way
	mostObjects := -1
	for _, selector := range wide.selectors() {
		for i := range selector.Names {
			choice := &selector.Names[i]
			if len(choice.Objects) > mostObjects && makesName(wide, choice, narrow) {
				best = &way{selector.Key, selector.Values[i]}
				mostObjects = len(choice.Objects)
			}
		}
	}
	if best == nil || len(narrow.selectors()) > 0 || narrow.arguments().unplacedIn(wide.arguments()) > 0 {
		return nil
	}
	return best
}

// makesName reports whether a selector's value, with the objects of wide's name, says what narrow's name does.
func makesName(wide *profile, choice *reading.Name, narrow *profile) bool {
	otherNumber := narrow.action == "get" && choice.Many != narrow.name.Many
	if actionOf(choice) != narrow.action || otherNumber || !within(choice.Objects, narrow.name.Objects) {
		return false
	}
	rest := without(narrow.name.Objects, choice.Objects)
	// Objects that narrow leaves out would be a parent: the commits of a pull request are not those of a branch.
	leavesOut := !within(wide.name.Objects, narrow.name.Objects)
	namesOwnObject := choice.Head == narrow.name.Head && len(rest) > 0
	if !within(rest, wide.name.Objects) {
		return false
	}
	// The selector is the one argument that wide may require beyond narrow's.
	return namesOwnObject || !leavesOut && wide.arguments().unplacedIn(narrow.arguments()) <= 1
}

// selectors returns the parameters that list what a call can do. HTTP methods act on some URL, so they do not count.
func (p *profile) selectors() []reading.Selector {
	if p.cachedSelectors == nil {
		all := p.read.Vocabulary.Selectors(schema.Parameters(p.InputSchema))
		p.cachedSelectors = new(slices.DeleteFunc(all, func(s reading.Selector) bool {
			isProgram := s.Described && lexicon.Is(s.Key, lexicon.ProgramKey)
			return len(s.Values) < 2 || isProgram || s.IsHTTP()
		}))
	}
	return *p.cachedSelectors
}

// selectsKind finds the value by which search(type: "order") does what search_orders does. The wider name must have
// no object or the same head, since get_statistics(resource: "order") does not get an order.
func selectsKind(wide, narrow *profile, added []string) *way {
	sameThings := wide.name.Head == narrow.name.Head && wide.name.Many == narrow.name.Many
	isBareVerb := len(wide.name.Objects) == 0 && (narrow.name.Many || !wide.name.Many)
	if !isBareVerb && (!sameThings || narrow.arguments().unplacedIn(wide.arguments()) > 1) {
		return nil
	}
	for _, arg := range wide.arguments() {
		if !choosesKind(arg.Key) || narrow.arguments().accepts(arg) {
			continue
		}
		for _, value := range arg.Values() {
			if slices.Equal(nounsOf(value), added) {
				return &way{arg.Key, value}
			}
		}
	}
	return nil
}

var kindKeys = lexicon.ListNamed("kind-keys")

func choosesKind(key string) bool { return kindKeys.Ends(strings.ToLower(key)) }

// takesField finds the optional parameter that narrow requires and has in its name: update_order(note) does what
// update_order_note does, and list_orders(customer) what list_orders_by_customer does.
func takesField(wide, narrow *profile, added []string) *way {
	sameThings := wide.name.Head == narrow.name.Head && wide.name.Many == narrow.name.Many
	isUpdate := wide.action == "update" && len(wide.name.Objects) > 0
	if !isUpdate && !sameThings || !fit(wide.arguments(), narrow.arguments()) {
		return nil
	}
	for _, arg := range wide.arguments() {
		narrowRequires := slices.ContainsFunc(narrow.arguments(), func(own argument) bool {
			return own.Required && own.concept == arg.concept
		})
		field := without(nounsOf(arg.Key), append([]string{"identifier"}, wide.name.Objects...))
		if !arg.Required && narrowRequires && slices.Equal(field, added) {
			return &way{parameter: arg.Key}
		}
	}
	return nil
}

// searchesToo finds the parameter by which list_orders(query) does what search_orders does.
func searchesToo(wide, narrow *profile) *way {
	if !wide.name.Many || !slices.Equal(wide.name.Objects, narrow.name.Objects) {
		return nil
	}
	isQuery := func(arg argument) bool { return arg.concept == "query" }
	i := slices.IndexFunc(wide.arguments(), isQuery)
	if i < 0 || !slices.ContainsFunc(narrow.arguments(), isQuery) || !fit(wide.arguments(), narrow.arguments()) {
		return nil
	}
	return &way{parameter: wide.arguments()[i].Key}
}

// saysTheSame reports whether narrow's name only spells out what both descriptions say: get_logs and get_service_logs.
func saysTheSame(wide, narrow *profile) bool {
	isBareVerb := len(wide.name.Objects) == 0
	sameThings := isBareVerb || wide.name.Head == narrow.name.Head && wide.name.Many == narrow.name.Many
	if !sameThings || len(wide.name.Objects) >= len(narrow.name.Objects) ||
		!within(wide.name.Objects, narrow.name.Objects) {
		return false
	}
	added := without(narrow.name.Objects, wide.name.Objects)
	isSaid := within(added, wide.opening().Terms) || wide.opening().Text == narrow.opening().Text
	return isSaid && wide.arguments().required() == narrow.arguments().required() && openAlike(wide, narrow)
}

// returnsToo reports whether wide is named like get_story_with_comments, and narrow gets that story's comments.
func returnsToo(wide, narrow *profile) bool {
	with := slices.Index(wide.name.Words, "with")
	if with < 0 || narrow.action != "get" || !narrow.name.Many || narrow.name.Head == wide.name.Head {
		return false
	}
	extras := nounsOf(strings.Join(wide.name.Words[with:], " "))
	if !slices.Contains(extras, narrow.name.Head) || !within(narrow.name.Objects, wide.name.Objects) {
		return false
	}
	return narrow.arguments().required() != "" && fit(wide.arguments(), narrow.arguments())
}
