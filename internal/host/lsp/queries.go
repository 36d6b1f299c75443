package lsp

import (
	"context"
	"fmt"
	"slices"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/workspace"
)

// A query is a request about a place in an open document, with an analysis of that document.
type query struct {
	*server
	protocol.PlaceParams
	conn     *jsonrpc2.Conn
	chosen   protocol.CodeAction // the one to resolve
	path     string
	analysis *workspace.Analysis
}

const resolveMethod = "codeAction/resolve"

var queries = map[string]func(query, context.Context) (any, error){
	"textDocument/codeAction": query.actions,
	resolveMethod:             query.resolve,
	"textDocument/hover":      func(q query, _ context.Context) (any, error) { return q.analysis.Hover(q.path, q.Position), nil },
	"textDocument/definition": func(q query, _ context.Context) (any, error) { return q.analysis.Definition(q.path, q.Position), nil },
}

// ask starts to answer a query, unless it returns an error.
func (s *server) ask(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) (err error) {
	q := query{server: s, conn: conn}
	if req.Method != resolveMethod {
		q.PlaceParams, err = paramsOf[protocol.PlaceParams](req)
	} else {
		q.chosen, err = paramsOf[protocol.CodeAction](req)
		if q.chosen.Data != nil {
			q.PlaceParams = *q.chosen.Data
		} else if err == nil { // it has its edit
			reply(ctx, conn, req, req.Params, nil)
			return nil
		}
	}
	if err != nil {
		return err
	}
	asked := s.rounds.current()
	ctx, s.requests[req.ID] = context.WithCancel(ctx)
	go func() {
		result, err := q.answer(ctx, asked, req.Method)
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
func (q query) answer(ctx context.Context, asked *round, method string) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = bug(cause)
		}
	}()
	path, doc := asked.state.Document(q.TextDocument.URI)
	if method == resolveMethod && (path == "" || doc.Version != q.TextDocument.Version) {
		return nil, errModified
	}
	// An editor asks all servers to organise the imports before it saves, and must not be kept waiting.
	if only := q.Context.Only; path == "" || len(only) > 0 && !slices.Contains(only, protocol.QuickFix) && !slices.Contains(only, "") {
		return nil, nil
	}
	q.path, q.TextDocument.Version = path, doc.Version
	for r := asked; ; r = q.rounds.current() {
		if _, now := r.state.Document(doc.URI); now.Text != doc.Text {
			return nil, errModified
		}
		select {
		case <-r.ctx.Done():
		case <-ctx.Done():
			return nil, errCancelled
		}
		q.analysis = r.analysis.Load()
		if q.analysis != nil {
			return queries[method](q, ctx)
		} else if r == q.rounds.current() { // it failed, or the server is shutting down
			return nil, nil
		}
	}
}

var (
	errModified  = &jsonrpc2.Error{Code: protocol.ContentModified, Message: "the document has changed"}
	errCancelled = &jsonrpc2.Error{Code: protocol.RequestCancelled, Message: "the request is cancelled"}
)

func bug(cause any) error {
	return fmt.Errorf("internal error in idlint: %v; please report it", cause)
}
