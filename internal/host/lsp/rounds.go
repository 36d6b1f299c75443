package lsp

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/idlint/idlint/internal/host/lsp/workspace"
)

// A round is the check of one state.
type round struct {
	state    workspace.State
	ctx      context.Context // ends once the round is done, or the state has changed
	end      context.CancelFunc
	analysis atomic.Pointer[workspace.Analysis] // nil unless the round is done
}

// rounds hands the latest state to the one goroutine that checks. It is safe for concurrent use.
type rounds struct {
	ctx  context.Context
	wake chan struct{} // holds a token while last is not taken up

	mu      sync.Mutex
	state   workspace.State
	last    *round
	stopped bool
	// interruptions counts the changes of the disk since a round was last done. Those past the limit are put off.
	interruptions int
}

func newRounds(ctx context.Context) *rounds {
	r := &rounds{ctx: ctx, wake: make(chan struct{}, 1), last: &round{}}
	r.last.ctx, r.last.end = context.WithCancel(ctx)
	return r
}

// change edits the state, and starts a round in place of the one that is under way.
func (r *rounds) change(edit func(*workspace.State)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.start(edit)
}

// maxInterruptions keeps a file that some program writes without pause from cancelling every round.
const maxInterruptions = 3

// diskChanged is change for what the watcher has seen.
func (r *rounds) diskChanged() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.interruptions++; r.interruptions <= maxInterruptions {
		r.start((*workspace.State).TouchDisk)
	}
}

// finish ends a round. If it was not cancelled, it starts the one that was put off, if any.
func (r *rounds) finish(done *round) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if done.end(); done != r.last {
		return
	}
	if r.interruptions > maxInterruptions {
		r.start((*workspace.State).TouchDisk)
	}
	r.interruptions = 0
}

func (r *rounds) start(edit func(*workspace.State)) {
	if r.stopped {
		return
	}
	edit(&r.state)
	r.last.end()
	r.last = &round{state: r.state}
	r.last.ctx, r.last.end = context.WithCancel(r.ctx)
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// stop ends the round that is under way, and starts no more.
func (r *rounds) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
	r.last.end()
}

func (r *rounds) current() *round {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.last
}
