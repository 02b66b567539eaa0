package bundle

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/index"
)

// Difference is one way in which a built bundle is out of date.
type Difference struct {
	// Kind is tool, route, role, setting or bundle.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Change is added, removed or changed.
	Change string `json:"change"`
	// Detail says what changed, such as the fields of a card.
	Detail string `json:"detail,omitempty"`
}

// Differences says how fresh contents, which have the given digest, differ from a bundle.
// There are none if the digests are equal, and otherwise at least one.
func Differences(old *index.Bundle, fresh Contents, digest string) ([]Difference, error) {
	if old.Digest() == digest {
		return nil, old.Verify()
	}
	definitions, err := old.Unrestricted().LoadAll()
	if err != nil {
		return nil, err
	}
	oldTools := map[string]storedTool{}
	freshTools := map[string]storedTool{}
	for _, definition := range definitions {
		oldTools[definition.ID] = storedTool{definition.Card, definition.JSON}
	}
	for _, entry := range fresh.Tools {
		freshTools[entry.Card.ID] = storedTool{entry.Card, entry.Definition}
	}
	model, _ := old.Model()
	differences := slices.Concat(
		compare("setting", settings(old.CatalogVersion(), old.Slim(), model),
			settings(fresh.CatalogVersion, fresh.Slim, fresh.Model), settingChange),
		compare("setting", approverSetting(old.Approver()), approverSetting(fresh.Approver), settingChange),
		compare("setting", tokenSetting(old.TokenModel()), tokenSetting(fresh.TokenModel), settingChange),
		compare("route", old.Routes(), normalRoutes(fresh.Routes), func(a, b index.Route) string {
			return strings.Join(changedFields(a, b), ", ")
		}),
		compare("role", old.Roles(), normalRoles(fresh.Roles), scopesChange),
		compare("tool", oldTools, freshTools, toolChange),
	)
	if len(differences) == 0 {
		return []Difference{{"bundle", "search data", "changed", "another release of toolcrib built it"}}, nil
	}
	return differences, nil
}

// compare takes a function that describes a change, and returns "" for none.
func compare[V any](kind string, old, fresh map[string]V, describe func(old, fresh V) string) []Difference {
	var differences []Difference
	for _, name := range asSet(slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(fresh))) {
		before, wasThere := old[name]
		after, isThere := fresh[name]
		if !wasThere {
			differences = append(differences, Difference{Kind: kind, Name: name, Change: "added"})
		} else if !isThere {
			differences = append(differences, Difference{Kind: kind, Name: name, Change: "removed"})
		} else if detail := describe(before, after); detail != "" {
			differences = append(differences, Difference{kind, name, "changed", detail})
		}
	}
	return differences
}

func settings(catalogVersion string, slim bool, model index.Model) map[string]string {
	values := map[string]string{"--catalog-version": "none", "--slim": strconv.FormatBool(slim), "--embed": "none"}
	if catalogVersion != "" {
		values["--catalog-version"] = strconv.Quote(catalogVersion)
	}
	if model.Digest != "" {
		values["--embed"] = fmt.Sprint(model)
	}
	return values
}

func tokenSetting(model string) map[string]string {
	return map[string]string{"token_model": cmp.Or(model, "o200k")}
}

func approverSetting(scope index.ApproverScope) map[string]string {
	return map[string]string{"approver": cmp.Or(string(scope), "none")}
}

func settingChange(old, fresh string) string {
	if old == fresh {
		return ""
	}
	return old + " in the bundle, " + fresh + " now"
}

func scopesChange(old, fresh []string) string {
	if slices.Equal(old, fresh) {
		return ""
	}
	return "scopes"
}

type storedTool struct {
	Card       index.Card
	Definition []byte
}

func toolChange(old, fresh storedTool) string {
	// The hash and the cost follow from the definition, and would only repeat that it changed.
	changed := slices.DeleteFunc(changedFields(old.Card, fresh.Card), func(name string) bool {
		return name == "hash" || name == "tokens"
	})
	switch {
	case old.Card.Hash != fresh.Card.Hash:
		changed = slices.Insert(changed, 0, "definition")
	case slices.ContainsFunc(changed, func(name string) bool {
		return name == "bind" || name == "arguments" || name == "idempotency_key"
	}):
	case !bytes.Equal(old.Definition, fresh.Definition):
		changed = slices.Insert(changed, 0, "form of the definition")
	case old.Card.Tokens != fresh.Card.Tokens:
		changed = append(changed, "tokens")
	}
	return strings.Join(changed, ", ")
}

// changedFields returns the JSON names of the fields in which two structs differ.
func changedFields[T any](old, fresh T) []string {
	var names []string
	before := reflect.ValueOf(old)
	after := reflect.ValueOf(fresh)
	for i := range before.NumField() {
		name, omission, _ := strings.Cut(before.Type().Field(i).Tag.Get("json"), ",")
		a, b := before.Field(i), after.Field(i)
		bothOmitted := omission == "omitempty" && (a.Kind() == reflect.Slice || a.Kind() == reflect.Map) &&
			a.Len()+b.Len() == 0
		if !bothOmitted && !reflect.DeepEqual(a.Interface(), b.Interface()) {
			names = append(names, name)
		}
	}
	return names
}
