// Package client drives a language server as an editor does, for the tests and the benchmark.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
)

// A Client is the editor's end of a connection.
type Client struct {
	Resolves []string // the properties of an action that it asks for once that is chosen
	*jsonrpc2.Conn

	mu          sync.Mutex
	diagnostics map[string][]protocol.Diagnostic // by path
	shown       []string
	news        chan struct{} // holds a token once something has been published
	observer    func(protocol.PublishDiagnosticsParams)
	version     int
}

// New returns the client of the server that writes to in and reads from out.
func New(ctx context.Context, in io.Reader, out io.WriteCloser) *Client {
	c := &Client{diagnostics: map[string][]protocol.Diagnostic{}, news: make(chan struct{}, 1)}
	c.Conn = protocol.Connect(ctx, in, out, jsonrpc2.HandlerWithError(c.handle).SuppressErrClosed())
	return c
}

// handle agrees to whatever the server asks.
func (c *Client) handle(_ context.Context, _ *jsonrpc2.Conn, req *jsonrpc2.Request) (_ any, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch req.Method {
	case "window/showMessage":
		var p protocol.MessageParams
		err = json.Unmarshal(*req.Params, &p)
		c.shown = append(c.shown, p.Message)
	case "textDocument/publishDiagnostics":
		var p protocol.PublishDiagnosticsParams
		err = json.Unmarshal(*req.Params, &p)
		c.diagnostics[p.URI.Path()] = p.Diagnostics
		if len(p.Diagnostics) == 0 {
			delete(c.diagnostics, p.URI.Path())
		}
		if c.observer != nil {
			c.observer(p)
		}
		select {
		case c.news <- struct{}{}:
		default:
		}
	}
	return nil, err
}

// Initialize opens some folders.
func (c *Client) Initialize(ctx context.Context, options any, folders ...string) error {
	params := struct {
		protocol.InitializeParams
		Options any `json:"initializationOptions"`
	}{Options: options}
	params.Capabilities.TextDocument.CodeAction.ResolveSupport.Properties = c.Resolves
	for _, folder := range folders {
		params.RootURI = protocol.URIOf(folders[0])
		params.WorkspaceFolders = append(params.WorkspaceFolders, protocol.WorkspaceFolder{URI: protocol.URIOf(folder), Name: folder})
	}
	if err := c.Call(ctx, "initialize", params, nil); err != nil {
		return err
	}
	return c.Notify(ctx, "initialized", struct{}{})
}

// Send sends didOpen, didChange, didSave or didClose, under a new version, which it returns. The text is for didOpen.
func (c *Client) Send(ctx context.Context, method, path, text string, changes ...protocol.ContentChange) (int, error) {
	c.version++
	doc := protocol.TextDocument{URI: protocol.URIOf(path), LanguageID: path[strings.LastIndexByte(path, '.')+1:], Version: c.version, Text: text}
	return c.version, c.Notify(ctx, "textDocument/"+method, protocol.TextDocumentParams{TextDocument: doc, ContentChanges: changes})
}

// Observe has a function, or with nil none, told of each publication as it comes.
func (c *Client) Observe(observer func(protocol.PublishDiagnosticsParams)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.observer = observer
}

// Diagnostics returns what the editor would show now, by path.
func (c *Client) Diagnostics() map[string][]protocol.Diagnostic {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.diagnostics)
}

// Shown returns the messages that the user would have seen.
func (c *Client) Shown() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.shown)
}

// Await returns once done holds, which it asks after each publication.
func (c *Client) Await(ctx context.Context, done func() bool) error {
	for !done() {
		select {
		case <-c.news:
		case <-c.DisconnectNotify():
			return errors.New("the server has gone")
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Quit ends the session in the way that the protocol asks.
func (c *Client) Quit(ctx context.Context) error {
	if err := c.Call(ctx, "shutdown", nil, nil); err != nil {
		return err
	}
	if err := c.Notify(ctx, "exit", nil); err != nil && !errors.Is(err, jsonrpc2.ErrClosed) {
		return err
	}
	return nil
}
