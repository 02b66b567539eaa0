package diff

import (
	"cmp"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/policy"
)

// arguments reports the changes in what is filled in for the model, and in what it may give.
func (t *toolChanges) arguments() {
	old, now := &t.old.Governance, &t.now.Governance
	for _, change := range t.limitChanges(policy.KeyBind, policy.KeyArguments, policy.KeyIdempotencyKey) {
		name := change.Name
		switch {
		case change.Key == policy.KeyBind:
			t.binding(name, old.Bind[name], now.Bind[name])
		case change.Key == policy.KeyIdempotencyKey && change.Loosens:
			t.report("idempotency-key-dropped", name, "%s no longer gets an idempotency key", name)
		case change.Key == policy.KeyIdempotencyKey:
			t.report("idempotency-key-added", name, "%s now gets an idempotency key", name)
		case name == "" && change.Loosens:
			t.report("argument-limit-dropped", "", "a call may now have any argument")
		case name == "":
			allowed := cmp.Or(listed(now.Arguments), "none")
			t.report("argument-limit-added", "", "a call may now have only these arguments: %s", allowed)
		case change.Loosens:
			t.report("argument-allowed", name, "a call may now have %s", name)
		default:
			t.report("argument-refused", name, "a call may no longer have %s", name)
		}
	}
}

func (t *toolChanges) binding(name string, before, after index.Binding) {
	switch {
	case before == "":
		t.report("binding-added", name, "%s is now filled from the caller's %s", name, after)
	case after == "":
		t.report("binding-dropped", name, "%s is no longer filled from the caller's %s", name, before)
	default:
		t.report("binding-changed", name, "%s was filled from the caller's %s, and is now from its %s",
			name, before, after)
	}
}

// parallel passes over a change that only follows the effect.
func (t *toolChanges) parallel() {
	old, now := &t.old.Governance, &t.now.Governance
	if old.Parallel == nil && now.Parallel == nil {
		return
	}
	before, after := t.old.effect(), t.now.effect()
	was := old.ParallelFor(before)
	is := now.ParallelFor(after)
	follows := was == (before == index.EffectRead) && is == (after == index.EffectRead)
	switch {
	case was == is, follows:
	case is:
		t.report("parallel-changed", "", "the tool is now safe to run in parallel")
	default:
		t.report("parallel-changed", "", "the tool is no longer safe to run in parallel")
	}
}

func compareApprovers(old, now index.ApproverScope) []*Change {
	asked := map[index.ApproverScope]string{
		"": "no call", index.ApproverForApprovals: "the calls that need approval", index.ApproverForAll: "every call",
	}
	kind := "approver-widened"
	switch {
	case old == now:
		return nil
	case now == "" || old == index.ApproverForAll:
		kind = "approver-narrowed"
	}
	return []*Change{
		newChange(kind, "approver", "an approver was asked about %s, and is now about %s", asked[old], asked[now]),
	}
}
