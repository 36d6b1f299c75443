// Package lsp is the language server. It keeps up with the editor and the disk, and has package workspace check each state.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/idlint/idlint/internal/base/version"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/workspace"
	"github.com/idlint/idlint/internal/host/session"
)

// ErrNoShutdown says that the editor left without asking the server to shut down. The protocol wants the exit code 1 then.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type phase int

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	rounds   *rounds
	options  session.Session
	verifier workspace.Verifier
	resolves bool // the editor can ask for an action's edit once the user has chosen it

	mu       sync.Mutex
	phase    phase
	requests map[jsonrpc2.ID]context.CancelFunc // those that wait for an analysis
}

// Serve answers an editor until that leaves, and then closes out. Of the session it takes the options.
func Serve(ctx context.Context, options session.Session, verifier workspace.Verifier, in io.Reader, out io.WriteCloser) error {
	ctx, stop := context.WithCancel(ctx)
	s := &server{rounds: newRounds(ctx), options: options, verifier: verifier, requests: map[jsonrpc2.ID]context.CancelFunc{}}
	conn := protocol.Connect(ctx, in, out, s)
	var group sync.WaitGroup
	group.Go(func() { work(ctx, s.rounds, &workspace.Checker{Session: options}, conn) })
	<-conn.DisconnectNotify()
	stop()
	group.Wait()

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase != shutDown {
		return ErrNoShutdown
	}
	return nil
}

// Handle implements [jsonrpc2.Handler]. It never waits for an analysis, so the next edit can always cancel that.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var result any
	var err error
	switch {
	case req.Method == "exit":
		_ = conn.Close()
	case req.Method == "initialize" && s.phase == starting:
		result, err = s.initialize(req)
	case s.phase == starting:
		err = &jsonrpc2.Error{Code: protocol.ServerNotInitialized, Message: "the first request must be initialize"}
	case s.phase == shutDown || req.Method == "initialize":
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: req.Method + " comes too late"}
	case req.Method == "shutdown":
		s.phase = shutDown
		s.rounds.stop()
	case req.Notif:
		if err := s.notified(req); err != nil {
			_ = conn.Notify(ctx, "window/logMessage", protocol.MessageParams{Type: protocol.Error, Message: err.Error()})
		}
	case queries[req.Method] != nil:
		err = s.ask(ctx, conn, req)
		if err == nil {
			return
		}
	default:
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "idlint does not answer " + req.Method}
	}
	if !req.Notif {
		reply(ctx, conn, req, result, err)
	}
}

// reply fails only if the editor has gone, which ends the server.
func reply(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request, result any, err error) {
	if err == nil {
		_ = conn.Reply(ctx, req.ID, result)
	} else if coded, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		_ = conn.ReplyWithError(ctx, req.ID, coded)
	} else {
		_ = conn.ReplyWithError(ctx, req.ID, &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: err.Error()})
	}
}

func paramsOf[T any](req *jsonrpc2.Request) (params T, err error) {
	if req.Params == nil {
		err = errors.New("it has no parameters")
	} else {
		err = json.Unmarshal(*req.Params, &params)
	}
	if err != nil {
		return params, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprintf("cannot read %s: %v", req.Method, err)}
	}
	return params, nil
}

func (s *server) initialize(req *jsonrpc2.Request) (any, error) {
	params, err := paramsOf[protocol.InitializeParams](req)
	if err != nil {
		return nil, err
	}
	if len(params.WorkspaceFolders) == 0 {
		params.WorkspaceFolders = []protocol.WorkspaceFolder{{URI: params.RootURI}}
	}
	for _, folder := range params.WorkspaceFolders {
		s.rounds.state.AddFolder(folder.URI)
	}
	s.phase, s.resolves = running, slices.Contains(params.Capabilities.TextDocument.CodeAction.ResolveSupport.Properties, "edit")
	type object = map[string]any
	const incremental = 2
	return object{
		"serverInfo": object{"name": "idlint", "version": version.String()},
		"capabilities": object{
			"positionEncoding":   "utf-16",
			"textDocumentSync":   object{"openClose": true, "change": incremental, "save": object{}},
			"codeActionProvider": object{"codeActionKinds": []string{protocol.QuickFix}, "resolveProvider": true},
			"hoverProvider":      true,
			"definitionProvider": true,
			"workspace":          object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		},
	}, nil
}

// notified takes in a notification. The protocol has a server pass over those that it does not know.
func (s *server) notified(req *jsonrpc2.Request) error {
	type state = workspace.State
	switch req.Method {
	case "initialized", "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.rounds.change((*state).TouchDisk)
	case "textDocument/didOpen":
		return changeBy(s, req, func(w *state, p protocol.TextDocumentParams) { w.Open(p.TextDocument); w.TouchDisk() })
	case "textDocument/didChange":
		return changeBy(s, req, func(w *state, p protocol.TextDocumentParams) { w.Change(p.TextDocument, p.ContentChanges) })
	case "textDocument/didClose":
		return changeBy(s, req, func(w *state, p protocol.TextDocumentParams) { w.Close(p.TextDocument.URI); w.TouchDisk() })
	case "workspace/didChangeWorkspaceFolders":
		return changeBy(s, req, func(w *state, p protocol.DidChangeWorkspaceFoldersParams) {
			for _, folder := range p.Event.Removed {
				w.RemoveFolder(folder.URI)
			}
			for _, folder := range p.Event.Added {
				w.AddFolder(folder.URI)
			}
			w.TouchDisk()
		})
	case "$/cancelRequest":
		params, err := paramsOf[struct{ ID jsonrpc2.ID }](req)
		if cancel := s.requests[params.ID]; err == nil && cancel != nil {
			cancel()
		}
		return err
	}
	return nil
}

func changeBy[T any](s *server, req *jsonrpc2.Request, change func(*workspace.State, T)) error {
	params, err := paramsOf[T](req)
	if err == nil {
		s.rounds.change(func(state *workspace.State) { change(state, params) })
	}
	return err
}
