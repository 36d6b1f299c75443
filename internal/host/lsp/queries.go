package lsp

import (
	"context"
	"fmt"
	"slices"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/workspace"
)

// queries are the requests about a place in an open document.
var queries = map[string]func(a *workspace.Analysis, path string, p protocol.PlaceParams) any{
	"textDocument/codeAction": func(a *workspace.Analysis, path string, p protocol.PlaceParams) any { return a.Actions(path, p.Range) },
	"textDocument/hover":      func(a *workspace.Analysis, path string, p protocol.PlaceParams) any { return a.Hover(path, p.Position) },
	"textDocument/definition": func(a *workspace.Analysis, path string, p protocol.PlaceParams) any {
		return a.Definition(path, p.Position)
	},
}

// ask starts to answer a query, unless it returns an error.
func (s *server) ask(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) error {
	params, err := paramsOf[protocol.PlaceParams](req)
	if err != nil {
		return err
	}
	asked := s.rounds.current()
	ctx, s.requests[req.ID] = context.WithCancel(ctx)
	go func() {
		result, err := s.answer(ctx, asked, req.Method, params)
		reply(ctx, conn, req, result, err)
		s.mu.Lock()
		defer s.mu.Unlock()
		if cancel := s.requests[req.ID]; cancel != nil {
			cancel()
			delete(s.requests, req.ID)
		}
	}()
	return nil
}

// answer waits for an analysis of the document as it was in the round in which the editor asked.
func (s *server) answer(ctx context.Context, asked *round, method string, params protocol.PlaceParams) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = bug(cause)
		}
	}()
	path, doc := asked.state.Document(params.TextDocument.URI)
	// An editor asks all servers to organise the imports before it saves, and must not be kept waiting.
	if only := params.Context.Only; path == "" || len(only) > 0 && !slices.Contains(only, protocol.QuickFix) && !slices.Contains(only, "") {
		return nil, nil
	}
	for r := asked; ; r = s.rounds.current() {
		if _, now := r.state.Document(doc.URI); now.Text != doc.Text {
			return nil, &jsonrpc2.Error{Code: protocol.ContentModified, Message: "the document has changed"}
		}
		select {
		case <-r.ctx.Done():
		case <-ctx.Done():
			return nil, &jsonrpc2.Error{Code: protocol.RequestCancelled, Message: "the request is cancelled"}
		}
		if analysis := r.analysis.Load(); analysis != nil {
			return queries[method](analysis, path, params), nil
		} else if r == s.rounds.current() { // it failed, or the server is shutting down
			return nil, nil
		}
	}
}

func bug(cause any) error {
	return fmt.Errorf("internal error in idlint: %v; please report it", cause)
}
