package lsp

import (
	"cmp"
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/lsp/workspace"
)

// A change is told once the disk has been still for a lull, so that a change of branch is checked once and not for each file.
// It waits no longer than maxDelay for that.
const (
	lull     = 30 * time.Millisecond
	maxDelay = time.Second
)

// A watcher tells when the disk changes. The protocol has editors do that, but Neovim on Linux and Helix see only their own writes.
type watcher struct {
	system  *fsnotify.Watcher // nil if there is none to be had
	err     error             // why some directories are not watched
	changed func()

	inputs atomic.Pointer[workspace.Inputs]
	group  sync.WaitGroup
}

func newWatcher(changed func()) *watcher {
	w := &watcher{changed: changed}
	w.system, w.err = fsnotify.NewWatcher()
	if w.err == nil {
		w.group.Go(w.listen)
	}
	return w
}

func (w *watcher) listen() {
	settled := time.NewTimer(0)
	settled.Stop()
	var first time.Time // of the changes that are yet to be told
	note := func() {
		first = cmp.Or(first, time.Now())
		settled.Reset(min(lull, maxDelay-time.Since(first)))
	}
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			} else if w.matters(event) {
				note()
			}
		case err := <-w.system.Errors:
			if err != nil { // events were lost
				note()
			}
		case <-settled.C:
			first = time.Time{}
			w.changed()
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	inputs := w.inputs.Load()
	switch {
	case event.Op == fsnotify.Chmod:
		return false
	case inputs.Matters(event.Name, event.Has(fsnotify.Create)) || inputs.Dirs[event.Name] && !event.Has(fsnotify.Write):
		return true
	}
	mode, err := source.TypeOf(source.Disk{}, event.Name)
	return event.Has(fsnotify.Create) && err == nil && mode.IsDir()
}

// watch replaces what is watched. A directory that is new to it may have changed since it was checked, which counts as a change.
func (w *watcher) watch(inputs *workspace.Inputs) {
	if w.system == nil {
		return
	}
	w.inputs.Store(inputs)
	watched := map[string]bool{}
	for _, dir := range w.system.WatchList() {
		watched[dir] = true
		if !inputs.Dirs[dir] {
			_ = w.system.Remove(dir) // it may be gone already
		}
	}
	w.err = nil
	added := false
	for dir := range inputs.Dirs { // all of them, since another directory may have taken a name
		if err := w.system.Add(dir); err == nil {
			added = added || !watched[dir]
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			w.err = cmp.Or(w.err, source.Cause(err))
		}
	}
	if added {
		w.changed()
	}
}

func (w *watcher) close() {
	if w.system != nil {
		_ = w.system.Close()
	}
	w.group.Wait()
}
