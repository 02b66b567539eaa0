package service

import (
	"context"
	"fmt"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/runtime"
)

// A session is one caller's conversation.
type session struct {
	*runtime.Session
	crib *crib
}

type sessionParams struct {
	on
	Caller       index.Caller   `json:"caller"`
	Conversation string         `json:"conversation"`
	Request      string         `json:"request"`
	Budget       int            `json:"budget"`
	State        *runtime.State `json:"state"`
}

func (s *service) session(_ context.Context, p sessionParams) (on, error) {
	c, err := lookUp[crib](s, p.Handle)
	if err != nil {
		return on{}, fmt.Errorf("the bundle: %w", err)
	}
	started, err := c.Session(runtime.SessionOptions{
		Caller: p.Caller, Conversation: p.Conversation, Request: p.Request, ActiveTokens: p.Budget, State: p.State,
	})
	if err != nil {
		return on{}, err
	}
	return on{s.objects.keep(&session{started, c})}, nil
}

func (s *service) sessionOf(h handle) (*session, error) {
	found, err := lookUp[session](s, h)
	if err != nil {
		return nil, fmt.Errorf("the session: %w", err)
	}
	if found.crib.isClosed.Load() {
		return nil, fmt.Errorf("the bundle: %w", errClosed)
	}
	return found, nil
}

// onSession makes a method of a function that works on the session which its parameters name.
func onSession[P interface{ target() handle }, R any](work func(context.Context, *session, P) (R, error)) method {
	return typed(func(s *service, ctx context.Context, params P) (none R, _ error) {
		found, err := s.sessionOf(params.target())
		if err != nil {
			return none, err
		}
		return work(ctx, found, params)
	})
}

func status(_ context.Context, c *session, _ on) (runtime.Status, error) { return c.Status() }

func prompt(_ context.Context, c *session, _ on) (string, error) {
	surface, err := c.Guard().Surface()
	if err != nil {
		return "", err
	}
	return index.Prompt(surface.Cards()), nil
}

type reportParams struct {
	on
	Succeeded bool `json:"succeeded"`
	Tokens    int  `json:"tokens"`
}

func reportTask(_ context.Context, c *session, p reportParams) (nothing, error) {
	c.Report(p.Succeeded, p.Tokens)
	return nothing{}, nil
}

type toolsParams struct {
	on
	Toolbox runtime.ToolboxOptions `json:"toolbox"`
	// Known is the tag of the list that the package holds already.
	Known string `json:"known"`
}

type toolList struct {
	Tag string `json:"tag"`
	// Tools is empty if the tag is the known one.
	Tools []runtime.Tool `json:"tools"`
}

func tools(_ context.Context, c *session, p toolsParams) (toolList, error) {
	toolbox, err := c.Toolbox(p.Toolbox)
	if err != nil {
		return toolList{}, err
	}
	listed, tag, err := toolbox.ToolsUnless(p.Known)
	return toolList{tag, listed}, err
}
