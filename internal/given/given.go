// Package given turns the tools that a Go program hands over into a catalog, for the packages lint and tokencount.
package given

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/project"
)

// Source is some tools, and how they are to be read.
type Source struct {
	// Tools is an *mcp.Server, the text of a manifest as []byte, or any value that marshals to a manifest.
	Tools any
	// Name is the server's, and Config the path of a toolcrib.yaml. Both may be empty.
	Name, Config string
	// ForLint leaves faults in the list to lint's rules.
	ForLint bool
}

// Load returns the catalog, governed by the named config or else by the nearest one.
func (s Source) Load(ctx context.Context) (*project.Loaded, error) {
	text, err := manifestOf(ctx, s.Tools)
	if err != nil {
		return nil, err
	}
	p, err := project.Open(project.Options{Dir: ".", ConfigPath: s.Config})
	if err != nil {
		return nil, err
	}
	manifests := []project.Manifest{{Server: s.Name, Text: string(text)}}
	return p.Load(ctx, project.Sources{Given: manifests, ForLint: s.ForLint})
}

func manifestOf(ctx context.Context, tools any) ([]byte, error) {
	switch tools := tools.(type) {
	case []byte:
		return tools, nil
	case string:
		return nil, errors.New("the tools are a string; read the file, and pass its text as []byte")
	case *mcp.Server:
		return list(ctx, tools)
	}
	return json.Marshal(tools)
}

// list asks a server for its tools as a client would, within this process.
func list(ctx context.Context, server *mcp.Server) ([]byte, error) {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	serverSession, err := server.Connect(ctx, serverEnd, nil)
	if err != nil {
		return nil, err
	}
	defer serverSession.Close()
	// The SDK's client sorts the keys of schemas and drops some faulty tools, so each page is kept as it was sent.
	pages := &recorder{Transport: clientEnd}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "toolcrib"}, nil).Connect(ctx, pages, nil)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	for _, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, fmt.Errorf("listing the server's tools: %w", err)
		}
	}
	return json.Marshal(sentTools{true, session.InitializeResult().Instructions, pages.tools})
}

type sentTools struct {
	AsSent       bool              `json:"asSent"`
	Instructions string            `json:"instructions,omitempty"`
	Tools        []json.RawMessage `json:"tools"`
}

// A recorder is a transport that keeps the tools in each result that passes through it.
type recorder struct {
	mcp.Transport
	mcp.Connection
	tools []json.RawMessage
}

func (r *recorder) Connect(ctx context.Context) (mcp.Connection, error) {
	var err error
	r.Connection, err = r.Transport.Connect(ctx)
	return r, err
}

func (r *recorder) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := r.Connection.Read(ctx)
	var page sentTools
	response, ok := message.(*jsonrpc.Response)
	if ok && json.Unmarshal(response.Result, &page) == nil {
		r.tools = append(r.tools, page.Tools...)
	}
	return message, err
}
