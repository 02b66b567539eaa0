package diff

import (
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/policy"
	"github.com/toolcrib/toolcrib/internal/base/glob"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
)

// A shift is the way that a tool's danger has moved.
type shift int

const (
	lowered shift = iota - 1
	unmoved
	raised
)

// effects compares the enforced effect and approval.
func (t *toolChanges) effects() shift {
	before, after := &t.old.Governance, &t.now.Governance
	if t.old.hash == t.now.hash && before.Effect == after.Effect && before.Approval == after.Approval &&
		len(t.old.side.Verbs)+len(t.now.side.Verbs) == 0 {
		return unmoved
	}
	old, now := t.old.effect(), t.now.effect()
	needed := needsApproval(before.Policy, old)
	needs := needsApproval(after.Policy, now)
	// An approval that only follows the effect is part of that change.
	follows := needed == needsApproval(catalog.Policy{}, old) && needs == needsApproval(catalog.Policy{}, now)
	message := fmt.Sprintf("the effect was %s and is now %s", old, now)
	marking := t.now.marking(now)
	if marking != "" && marking != t.old.marking(now) && after.Effect == "" {
		message = fmt.Sprintf("the effect was %s, and the tool is now marked as %s", old, marking)
	}
	switch {
	case needed == needs:
	case follows && needs:
		message += ", so calls need approval"
	case follows:
		message += ", so calls no longer need approval"
	case needs:
		t.report("approval-added", "", "calls now need approval")
	default:
		t.report("approval-dropped", "", "calls no longer need approval")
	}
	switch {
	case old == now:
	case now.Danger() > old.Danger():
		t.report("effect-raised", "", "%s", message)
		return raised
	case now.Danger() < old.Danger():
		t.report("effect-lowered", "", "%s", message)
		return lowered
	case now == index.EffectUndeclared:
		t.report("effect-undeclared", "", "%s", message)
	default:
		t.report("effect-declared", "", "%s", message)
	}
	return unmoved
}

// marking says, in the words of lint's fixes, how the tool's hints give it an effect. It is "" if they do not.
func (t *tool) marking(effect index.Effect) string {
	readOnly := t.Annotations.Get("readOnlyHint")
	destructive := t.Annotations.Get("destructiveHint")
	switch {
	case readOnly.IsTrue():
		if effect == index.EffectRead {
			return "read-only"
		}
	case effect == index.EffectDestructive && destructive.IsTrue():
		return "destructive"
	case effect == index.EffectWrite && destructive.Is(document.Bool) && !destructive.IsTrue():
		return "not destructive"
	case effect == index.EffectDestructive && readOnly.Is(document.Bool) && destructive == nil:
		return "not read-only"
	}
	return ""
}

func needsApproval(stated catalog.Policy, effect index.Effect) bool {
	return stated.ApprovalFor(effect) == index.ApprovalRequired
}

// limitChanges returns the changes of some of the tool's limits.
func (t *toolChanges) limitChanges(keys ...policy.Key) []policy.Change {
	changes := policy.Compare(t.old.Governance.Limits(), t.now.Governance.Limits())
	return slices.DeleteFunc(changes, func(change policy.Change) bool { return !slices.Contains(keys, change.Key) })
}

func (t *toolChanges) access() {
	old, now := &t.old.Governance, &t.now.Governance
	for _, change := range t.limitChanges(policy.KeyScopes, policy.KeyTenants, policy.KeyCallsPerMinute) {
		name := change.Name
		switch {
		case change.Key == policy.KeyCallsPerMinute:
			before := rate(old.Limits().CallsPerMinute)
			after := rate(now.Limits().CallsPerMinute)
			reported := t.report("rate-limit-changed", "", "the tool had %s and now has %s", before, after)
			if change.Loosens {
				reported.Level = Breaking
			}
		case change.Key == policy.KeyScopes && change.Loosens:
			t.report("scope-dropped", name, "callers no longer need the scope %s", name)
		case change.Key == policy.KeyScopes:
			t.report("scope-added", name, "callers now need the scope %s", name)
		case old.Demands.AppOnly || now.Demands.AppOnly:
			// No tenant sees such a tool, and a change of ui.visibility is reported as that.
		case name == "" && change.Loosens:
			t.report("tenant-limit-dropped", "", "every tenant now sees the tool, which was for %s",
				tenants(old.Tenants))
		case name == "":
			t.report("tenant-limit-added", "", "the tool was for every tenant, and is now for %s", tenants(now.Tenants))
		case change.Loosens:
			t.report("tenant-added", name, "the tenant %s now sees the tool", name)
		default:
			t.report("tenant-removed", name, "the tenant %s no longer sees the tool", name)
		}
	}
}

func tenants(names []string) string {
	if len(names) == 0 {
		return "nobody"
	}
	return listed(names)
}

func rate(perMinute int) string {
	if perMinute == 0 {
		return "no rate limit"
	}
	return "a limit of " + term.Count(perMinute, "call") + " a minute"
}

func (t *toolChanges) lifecycle() {
	old, now := &t.old.Governance, &t.now.Governance
	if old.Deprecated.Notice == "" && now.Deprecated.Notice != "" {
		t.report("tool-deprecated", "", "the tool is now deprecated").quoting("", now.Deprecated.Notice)
	} else if old.Deprecated.Notice != "" && now.Deprecated.Notice == "" {
		t.report("tool-undeprecated", "", "the tool is no longer deprecated")
	}
	if old.Version != now.Version {
		t.report("version-changed", "", "the tool's version was %q and is now %q", old.Version, now.Version)
	}
}

// A keptRoute is a route that both sides have.
type keptRoute struct {
	name     string
	old, now index.Route
	// rewritten says that its patterns differ. Otherwise only a renaming moves a tool on or off it.
	rewritten bool
}

func keptRoutes(before, after map[string]index.Route) []keptRoute {
	var routes []keptRoute
	for name, old := range before {
		if now, kept := after[name]; kept {
			routes = append(routes, keptRoute{
				name, old, now, !sameSet(old.Allow, now.Allow) || !sameSet(old.Deny, now.Deny),
			})
		}
	}
	return routes
}

func sameSet(a, b []string) bool { return slices.Equal(asSet(a), asSet(b)) }

func (t *toolChanges) routes(routes []keptRoute) {
	for _, route := range routes {
		if !route.rewritten && t.old.ID == t.now.ID {
			continue
		}
		was := route.old.Admits(t.old.ID)
		is := route.now.Admits(t.now.ID)
		if was && !is {
			t.report("route-lost-tool", route.name, "the tool is no longer on the route %s", route.name)
		} else if is && !was {
			change := t.report("route-gained-tool", route.name, "the tool is now on the route %s", route.name)
			if glob.MatchAny(route.old.Deny, t.old.ID) {
				change.Level = Breaking
				change.Message += ", which denied it"
			}
		}
	}
}

// compareNamed reports the routes or roles that came and went, and leaves those on both sides to compare.
func compareNamed[T any](
	noun string, before, after map[string]T, compare func(name string, old, now T) []*Change,
) []*Change {
	var changes []*Change
	for _, name := range keysOfBoth(before, after) {
		old, had := before[name]
		now, has := after[name]
		switch {
		case !had:
			changes = append(changes, newChange(noun+"-added", name, "the %s %s is new", noun, name))
		case !has:
			changes = append(changes, newChange(noun+"-removed", name, "the %s %s is gone", noun, name))
		default:
			changes = append(changes, compare(name, old, now)...)
		}
	}
	return changes
}

func compareRoute(name string, old, now index.Route) []*Change {
	if old.ResultTokens != now.ResultTokens {
		return []*Change{newChange("route-changed", name, "the route %s has different result_tokens", name)}
	}
	if sameSet(old.Pinned, now.Pinned) && old.ActiveTokens == now.ActiveTokens {
		return nil
	}
	return []*Change{newChange("route-changed", name, "the route %s has different pinned tools or active_tokens", name)}
}

func compareRole(name string, old, now []string) (changes []*Change) {
	lost := without(old, now)
	if len(lost) > 0 {
		changes = append(changes,
			newChange("role-lost-scope", name, "the role %s no longer holds %s", name, listed(lost)))
	}
	gained := without(now, old)
	if len(gained) > 0 {
		changes = append(changes,
			newChange("role-gained-scope", name, "the role %s now holds %s", name, listed(gained)))
	}
	return changes
}
