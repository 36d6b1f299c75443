package lsp

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/workspace"
)

// A worker checks one round after another, and tells the editor what has changed.
type worker struct {
	conn    *jsonrpc2.Conn
	checker *workspace.Checker
	watcher *watcher

	published map[string]protocol.PublishDiagnosticsParams // by the editor's path
	notices   []protocol.MessageParams                     // of the last round
}

// work returns when ctx ends. Between rounds it only waits.
func work(ctx context.Context, all *rounds, checker *workspace.Checker, conn *jsonrpc2.Conn) {
	w := &worker{conn: conn, checker: checker, published: map[string]protocol.PublishDiagnosticsParams{}}
	w.watcher = newWatcher(all.diskChanged)
	defer w.watcher.close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-all.wake:
			if r := all.current(); r.ctx.Err() == nil {
				w.run(r)
				all.finish(r)
			}
		}
	}
}

func (w *worker) run(r *round) {
	defer func() {
		if cause := recover(); cause != nil {
			w.tell(r.ctx, []protocol.MessageParams{{Type: protocol.Error, Message: bug(cause).Error()}})
		}
	}()
	analysis := w.checker.Check(r.ctx, r.state, func(edited protocol.PublishDiagnosticsParams) { w.publish(r.ctx, edited) })
	if analysis == nil {
		return
	}
	r.analysis.Store(analysis)
	w.publish(r.ctx, w.withCleared(analysis.Diagnostics())...)
	notices := analysis.Notices()
	if inputs, changed := w.checker.Inputs(); changed {
		w.watcher.watch(inputs)
	}
	if err := w.watcher.err; err != nil {
		notices = append(notices, protocol.MessageParams{Type: protocol.Warning, Message: fmt.Sprintf(
			"idlint: cannot watch the files (%v), so a change outside the editor shows only once a file is opened or saved", err)})
	}
	w.tell(r.ctx, notices)
}

// withCleared adds an empty list for each file that no longer has diagnostics.
func (w *worker) withCleared(files []protocol.PublishDiagnosticsParams) []protocol.PublishDiagnosticsParams {
	listed := map[string]bool{}
	for _, file := range files {
		listed[file.URI.Path()] = true
	}
	for path, old := range w.published {
		if !listed[path] && len(old.Diagnostics) > 0 {
			files = append(files, protocol.PublishDiagnosticsParams{URI: old.URI, Diagnostics: []protocol.Diagnostic{}})
		} else if !listed[path] {
			delete(w.published, path)
		}
	}
	return files
}

// publish sends the diagnostics that the editor lacks, for as long as they are not stale.
func (w *worker) publish(ctx context.Context, files ...protocol.PublishDiagnosticsParams) {
	for _, file := range files {
		path := file.URI.Path()
		if !reflect.DeepEqual(file, w.published[path]) && ctx.Err() == nil {
			w.published[path] = file
			_ = w.conn.Notify(ctx, "textDocument/publishDiagnostics", file) // it fails only if the editor has gone
		}
	}
}

// tell sends the notices that the last round did not have: warnings and errors to the user, and the rest to the log.
func (w *worker) tell(ctx context.Context, notices []protocol.MessageParams) {
	for i, notice := range notices {
		known := func(n protocol.MessageParams) bool { return n.Message == notice.Message && n.Type <= notice.Type }
		if old := slices.IndexFunc(w.notices, known); old >= 0 {
			notices[i] = w.notices[old]
		} else if notice.Type <= protocol.Warning {
			_ = w.conn.Notify(ctx, "window/showMessage", notice)
		} else {
			_ = w.conn.Notify(ctx, "window/logMessage", notice)
		}
	}
	w.notices = notices
}
