package cache

import (
	"crypto/sha256"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver/outline"
)

// clockTick is the coarsest that file systems keep time: a second write within it may leave no trace in a stamp.
const clockTick = 2 * time.Second

// Program is the path of this executable. If that is unknown it is empty, and has no content.
var Program, _ = os.Executable()

// A stamp is what the file system tells of a file. It is zero for a missing one.
type stamp struct {
	Size, Modified, Changed int64
	Inode                   uint64
}

// A State is what a file or directory held when a snapshot first looked.
type State struct {
	Stamp   stamp
	Content Sum      // empty if it cannot be read; of a directory, the sum of GoFiles
	Header  Sum      // of a Go file, the sum of all up to the end of its imports
	GoFiles []string // of a directory, the names of its Go files, tests aside

	seen time.Time
}

// WrittenAround reports whether the file may have been written between t and when it was first looked at.
func (s *State) WrittenAround(t time.Time) bool { return s.seen.After(t) && s.Stamp.since(t) }

func (s stamp) since(t time.Time) bool {
	return max(s.Modified, s.Changed) > t.Add(-clockTick).UnixNano()
}

// stampVouches reports whether the same stamp, later, proves the same content.
func (s *State) stampVouches() bool {
	return stampsSuffice && s.Content != "" && s.Stamp != (stamp{}) && !s.Stamp.since(s.seen)
}

// A Snapshot gives one state for each path throughout a run. It is safe for concurrent use.
type Snapshot struct {
	files  source.Tree
	store  *Store
	key    Sum
	known  map[string]*State // from an earlier run
	disk   *Snapshot         // if set, it answers for all that files leaves as it is
	states sync.Map          // by path, a func() *State
}

// NewSnapshot returns a snapshot that learns from the last one which was committed under the same name.
func NewSnapshot(files source.Tree, store *Store, name ...string) *Snapshot {
	s := &Snapshot{files: files, store: store, key: Hash("snapshot", Program, Hash(name...))}
	if known := Get[map[string]*State](store, s.key); known != nil {
		s.known = *known
	}
	return s
}

// Under returns a snapshot of an overlay, in which the rest of the disk is as s, which is of the disk, saw it or will.
func (s *Snapshot) Under(files source.Tree) *Snapshot { return &Snapshot{files: files, disk: s} }

// Of returns the state of the file or directory at an absolute path.
func (s *Snapshot) Of(path string) *State {
	if overlay, _ := s.files.(source.Overlay); s.disk != nil && !overlay.Touches(path) {
		return s.disk.Of(path)
	}
	look, ok := s.states.Load(path)
	if !ok {
		look, _ = s.states.LoadOrStore(path, sync.OnceValue(func() *State {
			now, stamp := time.Now(), s.stampOf(path)
			state := s.known[path]
			if state == nil || state.Stamp != stamp {
				state = s.read(path)
			}
			state.Stamp, state.seen = stamp, now
			return state
		}))
	}
	return look.(func() *State)()
}

// stampOf is zero for what an overlay changes, whose content the disk does not vouch for.
func (s *Snapshot) stampOf(path string) stamp {
	if overlay, _ := s.files.(source.Overlay); overlay.Touches(path) {
		return stamp{}
	}
	return stampOf(path)
}

func (s *Snapshot) read(path string) *State {
	switch mode, err := source.TypeOf(s.files, path); {
	case err != nil:
	case mode.IsDir():
		if dir := source.List(s.files, path); dir.Err == nil {
			return &State{Content: Hash(dir.GoFiles()...), GoFiles: dir.GoFiles()}
		}
	case !mode.IsRegular():
	case strings.HasSuffix(path, ".go"):
		if src, err := source.ReadFile(s.files, path); err == nil {
			return &State{Content: HashBytes(src), Header: HashBytes(outline.Header(src))}
		}
	case path == Program: // several times as fast as SHA-256, and enough to tell two builds apart
		return &State{Content: s.hashFile(path, crc32.NewIEEE())}
	default:
		return &State{Content: s.hashFile(path, sha256.New())}
	}
	return &State{}
}

// hashFile returns the sum of a file of any size, or "".
func (s *Snapshot) hashFile(path string, hash hash.Hash) Sum {
	file, err := s.files.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return HashBytes(hash.Sum(nil))
}

// Paths yields those that were asked for.
func (s *Snapshot) Paths(yield func(string) bool) {
	s.states.Range(func(path, _ any) bool { return yield(path.(string)) })
}

func (s *Snapshot) all(yield func(string, *State) bool) {
	s.states.Range(func(path, look any) bool { return yield(path.(string), look.(func() *State)()) })
}

// current reports whether nothing that was looked at has been written since.
func (s *Snapshot) current() bool {
	for path, state := range s.all {
		if s.stampOf(path) != state.Stamp || !state.stampVouches() && s.read(path).Content != state.Content {
			return false
		}
	}
	return s.disk == nil || s.disk.current()
}

// save puts the states that a later run may trust, if there are new ones.
func (s *Snapshot) save() {
	if s.disk != nil {
		s.disk.save()
		return
	}
	trusted, news := map[string]*State{}, false
	for path, state := range s.all {
		if state.stampVouches() {
			trusted[path], news = state, news || s.known[path] != state
		}
	}
	if news {
		s.store.Put(s.key, trusted)
	}
}
