package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/idlint/idlint/internal/host/lsp/client"
	"github.com/idlint/idlint/internal/host/lsp/protocol"
)

// edited is the function that the open file gains. Each edit changes only the number in its body, which is the least that a server
// has to do. gopls then reports a self-assignment and idlint a directive, each by analysing the package, and both name the number.
const edited = "\nfunc _() {\n\tedit%[1]d_ := 0\n\tedit%[1]d_ = edit%[1]d_ //idlint:ignore edit%[1]d_\n}\n"

const (
	// warmUps are the edits after the first diagnostic that are not timed.
	warmUps = 3
	// still is how long a server must use no CPU before the next edit, so that none pays for work left from the last.
	still = 200 * time.Millisecond
	// idleTime is how long an idle server is observed.
	idleTime = 5 * time.Second
	patience = 20 * time.Minute
)

// An editor has a file open in a language server.
type editor struct {
	*client.Client
	ctx    context.Context
	server *exec.Cmd
	path   string
	added  protocol.Range // the function that is edited
	edits  int
}

// startEditor returns once the server has answered the first edits, and has come to rest.
func (b *bench) startEditor(args ...string) (_ *editor, err error) {
	e := &editor{ctx: b.ctx, server: exec.CommandContext(b.ctx, args[0], args[1:]...), path: filepath.Join(b.dir, b.edit)}
	e.server.Dir, e.server.Stderr = b.dir, os.Stderr
	e.server.Env = append(e.server.Environ(), "IDLINT_CACHE="+b.standalone().cache, "GOPLSCACHE="+b.goplsCache, "GOCACHE="+b.goCache,
		"XDG_CONFIG_HOME="+b.path("config")) // where gopls would keep its telemetry
	text, readErr := os.ReadFile(e.path)
	in, inErr := e.server.StdoutPipe()
	out, outErr := e.server.StdinPipe()
	if err := errors.Join(readErr, inErr, outErr); err != nil {
		return nil, err
	}
	if err := e.server.Start(); err != nil {
		return nil, err
	}
	// A cache that outlives this run must not know any edit.
	e.Client, e.edits = client.New(b.ctx, in, out), int(time.Now().UnixMicro())
	e.added.Start.Line = bytes.Count(text, []byte("\n")) + 1
	e.added.End.Line = e.added.Start.Line + strings.Count(edited, "\n")
	if err = e.Initialize(b.ctx, map[string]any{"diagnosticsDelay": "0s"}, b.dir); err == nil {
		_, err = e.Send(b.ctx, "didOpen", e.path, string(text)+"\n"+fmt.Sprintf(edited, e.edits))
	}
	for i := 0; i <= warmUps && err == nil; i++ {
		if _, err = e.edit(); err == nil {
			_, err = e.rest()
		}
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", e.server, err), e.server.Process.Kill(), e.server.Wait())
	}
	return e, nil
}

// edit makes an edit that no server has seen, and returns how long its diagnostic took.
func (e *editor) edit() (time.Duration, error) {
	ctx, cancel := context.WithTimeout(e.ctx, patience)
	defer cancel()
	e.edits++
	tells := func(d protocol.Diagnostic) bool {
		return d.Source != "compiler" && strings.Contains(d.Message, fmt.Sprintf("edit%d_", e.edits))
	}
	change, start := protocol.ContentChange{Range: &e.added, Text: fmt.Sprintf(edited, e.edits)}, time.Now()
	if _, err := e.Send(ctx, "didChange", e.path, "", change); err != nil {
		return 0, err
	}
	err := e.Await(ctx, func() bool { return slices.ContainsFunc(e.Diagnostics()[e.path], tells) })
	return time.Since(start), err
}

// rest returns once the server has stopped working, with what it has used so far.
func (e *editor) rest() (now usage, err error) {
	for before := (usage{cpu: -1}); err == nil && now.cpu != before.cpu; {
		if before, err = usageOf(e.server.Process.Pid); err == nil {
			time.Sleep(still)
			now, err = usageOf(e.server.Process.Pid)
		}
	}
	return now, err
}

func (e *editor) close() error {
	err := e.Quit(e.ctx)
	<-e.DisconnectNotify() // waiting for the process closes its pipe, which must have been read to the end
	return errors.Join(err, e.server.Wait())
}
