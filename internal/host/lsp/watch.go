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

// lull is how long the disk is given to settle, so that a change of branch is checked once and not for each file.
const lull = 30 * time.Millisecond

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
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			} else if w.matters(event) {
				settled.Reset(lull)
			}
		case <-w.system.Errors: // events were lost
			settled.Reset(lull)
		case <-settled.C:
			w.changed()
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	inputs := w.inputs.Load()
	switch {
	case event.Op == fsnotify.Chmod:
		return false
	case inputs.Matters(event.Name) || inputs.Dirs[event.Name] && !event.Has(fsnotify.Write):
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
		if watched[dir] = true; !inputs.Dirs[dir] {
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
