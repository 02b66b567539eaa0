package policy

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Limits is all that restricts who may call a tool, and how. The zero value restricts nothing.
type Limits struct {
	// Effect is empty if it is not stated, which restricts as little as a read.
	Effect   Effect
	Approval Approval
	Scopes   []string
	// Tenants admits every tenant when nil, and nobody when empty.
	Tenants []string
	// CallsPerMinute is 0 for no limit.
	CallsPerMinute int
	Bind           map[string]Binding
	// Arguments allows any when nil, and none when empty.
	Arguments      []string
	IdempotencyKey string
}

// Key names one limit, as the config does.
type Key string

// The limits, in the order in which [Compare] reports them.
const (
	KeyScopes         Key = "scopes"
	KeyTenants        Key = "tenants"
	KeyApproval       Key = "approval"
	KeyCallsPerMinute Key = "calls_per_minute"
	KeyBind           Key = "bind"
	KeyArguments      Key = "arguments"
	KeyIdempotencyKey Key = "idempotency_key"
	KeyEffect         Key = "effect"
)

// Change is one difference between two sets of limits.
type Change struct {
	Key Key
	// Name is the scope, tenant or parameter that changed. It is empty if the limit changed as a whole.
	Name string
	// Loosens says that some call which the old limits refused or held back is now let through.
	Loosens bool
}

// Compare returns every difference between two sets of limits.
func Compare(old, now Limits) []Change {
	var changes []Change
	for _, scope := range without(old.Scopes, now.Scopes) {
		changes = append(changes, Change{KeyScopes, scope, true})
	}
	for _, scope := range without(now.Scopes, old.Scopes) {
		changes = append(changes, Change{KeyScopes, scope, false})
	}
	changes = append(changes, compareAllowed(KeyTenants, old.Tenants, now.Tenants, slices.Contains)...)
	if needed := old.Approval == ApprovalRequired; needed != (now.Approval == ApprovalRequired) {
		changes = append(changes, Change{KeyApproval, "", needed})
	}
	if old.CallsPerMinute != now.CallsPerMinute {
		isHigher := now.CallsPerMinute == 0 || old.CallsPerMinute != 0 && now.CallsPerMinute > old.CallsPerMinute
		changes = append(changes, Change{KeyCallsPerMinute, "", isHigher})
	}
	changes = append(changes, compareParameters(old, now)...)
	before, after := cmp.Or(old.Effect, EffectRead).Danger(), cmp.Or(now.Effect, EffectRead).Danger()
	if before != after {
		changes = append(changes, Change{KeyEffect, "", after < before})
	}
	return changes
}

// Loosened names the limits that restrict less than they did.
func Loosened(old, now Limits) []string {
	var keys []string
	for _, change := range Compare(old, now) {
		if change.Loosens && !slices.Contains(keys, string(change.Key)) {
			keys = append(keys, string(change.Key))
		}
	}
	return keys
}

func compareParameters(old, now Limits) []Change {
	var changes []Change
	bound := slices.AppendSeq(slices.Collect(maps.Keys(old.Bind)), maps.Keys(now.Bind))
	slices.Sort(bound)
	for _, name := range slices.Compact(bound) {
		if old.Bind[name] != now.Bind[name] {
			changes = append(changes, Change{KeyBind, name, old.Bind[name] != ""})
		}
	}
	allows := func(list []string, path string) bool {
		// A twin of a bound parameter is allowed only by its own path.
		parent, name := splitLast(path)
		return slices.Contains(list, path) || Covers(list, path) && !TwinsOf(bound).Has(parent, name)
	}
	changes = append(changes, compareAllowed(KeyArguments, old.Arguments, now.Arguments, allows)...)
	if old.IdempotencyKey != now.IdempotencyKey && old.IdempotencyKey != "" {
		changes = append(changes, Change{KeyIdempotencyKey, old.IdempotencyKey, true})
	}
	if old.IdempotencyKey != now.IdempotencyKey && now.IdempotencyKey != "" {
		changes = append(changes, Change{KeyIdempotencyKey, now.IdempotencyKey, false})
	}
	return changes
}

// compareAllowed compares two lists of what is allowed, of which nil allows everything.
func compareAllowed(key Key, old, now []string, allows func(list []string, name string) bool) []Change {
	if (old == nil) != (now == nil) {
		return []Change{{key, "", now == nil}}
	}
	var changes []Change
	for _, name := range old {
		if !allows(now, name) {
			changes = append(changes, Change{key, name, false})
		}
	}
	for _, name := range now {
		if !allows(old, name) {
			changes = append(changes, Change{key, name, true})
		}
	}
	return changes
}

// Covers reports whether a list of arguments has a path, such as filter.status, or one that leads to it.
func Covers(list []string, path string) bool {
	return slices.ContainsFunc(list, func(listed string) bool {
		return path == listed || strings.HasPrefix(path, listed+".")
	})
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}
