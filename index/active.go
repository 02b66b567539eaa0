package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// DefaultActiveTokens is the budget of an [ActiveSet] when neither the route nor the runtime sets one.
const DefaultActiveTokens = 25_000

// ActiveOptions sets up one conversation. The zero value loads no tool that needs approval.
type ActiveOptions struct {
	// Request is the user's first message. If it is not empty, the set starts with a search for it.
	// [ActiveSet.Preload] loads less.
	Request string
	// Budget is the most tokens of definitions to load. If 0, it is the route's, or else [DefaultActiveTokens].
	Budget int
	// Approve is asked before a tool that needs approval is loaded, and may block. Nil refuses every such tool.
	Approve func(ctx context.Context, card Card) (bool, error)
	// History, if not nil, is asked at each search for [SearchOptions.History].
	History func() map[string]Usage
	// Resume holds the IDs of an earlier set's tools, in order. Those that the surface still has are loaded without
	// asking.
	Resume []string
	// LoadMatches makes a search load every match that needs no approval or gets it, for a model that has no
	// load_tools.
	LoadMatches bool
	// LoadLikely is LoadMatches for the matches that are close to the best or cost little more than their cards. It
	// spares a model most calls of load_tools.
	LoadLikely bool
	// Inline puts definitions in the replies of [ActiveSet.Handle], for a runtime whose list of tools is fixed.
	Inline bool
	// OnEvent, if not nil, hears of each search and load, on the goroutine that made it.
	OnEvent func(Event)
}

// ActiveSet is the full definitions that the model sees in one conversation. It grows at the end, so a prompt cache
// stays valid for what came before. When it is full, the tool that was used longest ago makes room, unless it is
// pinned. It is safe for concurrent use, and holds no lock while it calls a hook.
type ActiveSet struct {
	surface *Surface
	options ActiveOptions
	first   Found

	mu    sync.Mutex
	tools []*activeTool
	byID  map[string]*activeTool
	// pinnedTokens is the part of tokens that can never be freed.
	tokens, pinnedTokens int
	// clock counts the uses of tools.
	clock int64
}

type activeTool struct {
	Definition
	isPinned bool
	lastUsed int64
}

// A batch is the tools that one search or request asks for. They never evict each other.
type batch struct {
	cause LoadCause
	// ceiling is the most that they and the pinned tools may cost.
	ceiling int
	// permit, unless it is nil, must allow each that is not yet active.
	permit func(Card) error
	ids    []string
	tokens int
}

// NewActiveSet starts a conversation with the route's pinned tools and the best reads for options.Request.
// Pinning a tool is the owner's approval to load it. It fails with [ErrOverBudget] if the pinned tools do not fit.
func (s *Surface) NewActiveSet(options ActiveOptions) (*ActiveSet, error) {
	options.Budget = cmp.Or(options.Budget, s.route.ActiveTokens, DefaultActiveTokens)
	a := &ActiveSet{surface: s, options: options, byID: map[string]*activeTool{}}
	for _, card := range s.Pinned() {
		// A server that breaks one schema should cost the conversation one tool, as it would if that were not pinned.
		_, err := a.load(card.ID, &batch{cause: LoadPinned, ceiling: options.Budget})
		if err != nil && !errors.Is(err, ErrBrokenSchema) {
			return nil, fmt.Errorf("loading the pinned tools: %w", err)
		}
	}
	for _, id := range options.Resume {
		if _, err := a.load(id, &batch{cause: LoadResumed, ceiling: options.Budget}); errors.Is(err, ErrCorrupt) {
			return nil, err
		}
	}
	if strings.TrimSpace(options.Request) != "" {
		var err error
		if a.first, err = a.Search(options.Request, SearchOptions{}); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// First returns what the search for [ActiveOptions.Request] found, which includes tools that were not loaded.
func (a *ActiveSet) First() Found { return a.first }

// Definitions returns the active tools in the order in which they were loaded. Do not change their bytes.
func (a *ActiveSet) Definitions() []Definition {
	a.mu.Lock()
	defer a.mu.Unlock()
	var definitions []Definition
	for _, tool := range a.tools {
		definitions = append(definitions, tool.Definition)
	}
	return definitions
}

// Has reports whether the tool is active.
func (a *ActiveSet) Has(id string) bool {
	_, isActive := a.get(id)
	return isActive
}

// Touch notes that the model has called a tool, which makes it the last to be evicted.
func (a *ActiveSet) Touch(id string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if tool := a.byID[id]; tool != nil {
		a.clock++
		tool.lastUsed = a.clock
	}
}

// Tokens returns the cost of the active tools, which is never more than the budget.
func (a *ActiveSet) Tokens() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.tokens
}

// Budget returns the most that Tokens can be.
func (a *ActiveSet) Budget() int { return a.options.Budget }

// Load adds a tool by its ID, once [ActiveOptions.Approve] agrees if it needs approval. Loading it again adds nothing.
// It fails with [ErrUnknownTool], [ErrBrokenSchema], [ErrNotApproved] or [ErrCorrupt], and with [ErrOverBudget] for a
// tool that does not fit beside the pinned ones.
func (a *ActiveSet) Load(ctx context.Context, id string) (Definition, error) {
	return a.load(id, a.newBatch(ctx, LoadRequested))
}

func (a *ActiveSet) newBatch(ctx context.Context, cause LoadCause) *batch {
	return &batch{cause: cause, ceiling: a.Budget(), permit: func(card Card) error { return a.approve(ctx, card) }}
}

func (a *ActiveSet) approve(ctx context.Context, card Card) error {
	if !card.NeedsApproval() {
		return nil
	}
	if a.options.Approve == nil {
		return fmt.Errorf("%w: %q needs approval, and there is nobody to ask", ErrNotApproved, card.ID)
	}
	agreed, err := a.options.Approve(ctx, card)
	if err != nil {
		return &hookError{card.ID, err}
	}
	if !agreed {
		return fmt.Errorf("%w: the use of %q was declined", ErrNotApproved, card.ID)
	}
	return nil
}

// hookError is a failure of the runtime's own, whose text is not for the model.
type hookError struct {
	id    string
	cause error
}

func (e *hookError) Error() string {
	return fmt.Sprintf("%v: asking about %q: %v", ErrNotApproved, e.id, e.cause)
}

func (e *hookError) Unwrap() []error { return []error{ErrNotApproved, e.cause} }

// load makes a tool active as part of a batch, and reports the attempt as an event.
func (a *ActiveSet) load(id string, b *batch) (Definition, error) {
	event, start := Event{Kind: EventLoad, ID: id, Cause: b.cause}, time.Now()
	definition, isActive := a.get(id)
	if !isActive {
		definition, event.Err = a.fetch(id, b)
	}
	if event.Err == nil {
		event.Tokens, event.Evicted = a.add(definition, b)
	}
	event.Duration = time.Since(start)
	a.emit(event)
	return definition, event.Err
}

func (a *ActiveSet) fetch(id string, b *batch) (Definition, error) {
	position, err := a.surface.find(id)
	if err != nil {
		return Definition{}, err
	}
	card := a.surface.bundle.cards[position].clone()
	if card.SchemaError != "" {
		return Definition{}, fmt.Errorf("%q has a %w: %s", id, ErrBrokenSchema, card.SchemaError)
	}
	// Nobody is asked to approve a tool that would then not fit.
	if err := fits(card, a.pinnedTokens+b.tokens, b.ceiling); err != nil {
		return Definition{}, err
	}
	if b.permit != nil {
		if err := b.permit(card); err != nil {
			return Definition{}, err
		}
	}
	return a.surface.bundle.sharedDefinition(position)
}

// add marks a tool as used, and makes it active if it is not. It returns the tokens that that took.
func (a *ActiveSet) add(definition Definition, b *batch) (added int, evicted []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	tool := a.byID[definition.ID]
	if tool == nil {
		tool = &activeTool{Definition: definition, isPinned: b.cause == LoadPinned}
		added = definition.Tokens
		for a.tokens+added > a.Budget() {
			evicted = append(evicted, a.evictOne())
		}
		a.tools = append(a.tools, tool)
		a.byID[definition.ID] = tool
		a.tokens += added
	}
	if b.cause == LoadPinned {
		a.pinnedTokens += added
	}
	if !tool.isPinned && !slices.Contains(b.ids, tool.ID) {
		b.ids = append(b.ids, tool.ID)
		b.tokens += tool.Tokens
	}
	a.clock++
	tool.lastUsed = a.clock
	return added, evicted
}

// evictOne removes the tool that was used longest ago. A batch's tools are the latest, and fit beside the pinned ones,
// so it is none of them.
func (a *ActiveSet) evictOne() (id string) {
	oldest := -1
	for i, tool := range a.tools {
		if !tool.isPinned && (oldest < 0 || tool.lastUsed < a.tools[oldest].lastUsed) {
			oldest = i
		}
	}
	tool := a.tools[oldest]
	a.tools = slices.Delete(a.tools, oldest, oldest+1)
	delete(a.byID, tool.ID)
	a.tokens -= tool.Tokens
	return tool.ID
}

func fits(card Card, used, ceiling int) error {
	switch {
	case card.Tokens > ceiling:
		return fmt.Errorf("%w: %q takes %d tokens, more than all %d", ErrOverBudget, card.ID, card.Tokens, ceiling)
	case card.Tokens > ceiling-used:
		left := max(ceiling-used, 0)
		return fmt.Errorf(
			"%w: %q takes %d tokens, and %d of %d are left",
			ErrOverBudget,
			card.ID,
			card.Tokens,
			left,
			ceiling,
		)
	}
	return nil
}

func (a *ActiveSet) get(id string) (Definition, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if tool := a.byID[id]; tool != nil {
		return tool.Definition, true
	}
	return Definition{}, false
}

func (a *ActiveSet) emit(event Event) {
	if a.options.OnEvent != nil {
		a.options.OnEvent(event)
	}
}
