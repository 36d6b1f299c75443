// Package cache keeps values between runs, and tells what files hold without reading them again.
// Nothing in it fails: whatever cannot be read, trusted or written is a miss.
package cache

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/idlint/idlint/internal/base/parallel"
)

// A Sum is a cryptographic hash, as raw bytes.
type Sum = string

const sumBytes = 16

// Hash returns a sum that depends on the parts and on where they are divided.
func Hash(parts ...string) Sum {
	text := make([]byte, 0, 1024)
	for _, part := range parts {
		text = append(binary.AppendUvarint(text, uint64(len(part))), part...)
	}
	return HashBytes(text)
}

// HashBytes returns the sum of data.
func HashBytes(data []byte) Sum {
	sum := sha256.Sum256(data)
	return Sum(sum[:sumBytes])
}

// A Store maps keys to values, one file each. It is safe for concurrent use, by several processes too.
type Store struct {
	dir string

	mu            sync.Mutex
	pending       map[Sum][]byte // nil once it writes no more
	recent, older map[Sum]*item  // by the run that last used them; nil unless it holds values
}

// Open returns the store in a cache directory, which need not exist. With "" it neither reads nor writes.
func Open(dir string) *Store {
	if dir == "" {
		return &Store{}
	}
	return &Store{dir: filepath.Join(dir, entriesDir), pending: map[Sum][]byte{}}
}

func (s *Store) path(key Sum) string { return filepath.Join(s.dir, hex.EncodeToString([]byte(key))) }

// seal vouches that data is whole and belongs to key.
func seal(key Sum, data []byte) Sum {
	return Hash(key, strconv.Itoa(len(data)), strconv.Itoa(int(crc32.ChecksumIEEE(data))))
}

// Get returns the committed or held value of a key, or nil.
func Get[T any](s *Store, key Sum) (value *T) {
	if h := s.recall(key); h != nil {
		value, _ = decode[T](h.data) // what cannot be decoded is a miss
	}
	return value
}

// read returns the encoding of a committed value, or nil.
func (s *Store) read(key Sum) []byte {
	if s.dir == "" {
		return nil
	}
	name := s.path(key)
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, err := os.ReadFile(name)
	if err != nil || len(data) < sumBytes || string(data[:sumBytes]) != seal(key, data[sumBytes:]) {
		return nil
	}
	if now := time.Now(); now.Sub(info.ModTime()) > touchEvery {
		_ = os.Chtimes(name, now, now) // at worst the entry is trimmed early
	}
	return data[sumBytes:]
}

// Put holds a value for [Store.Commit].
func (s *Store) Put(key Sum, value any) {
	data := encode(make([]byte, sumBytes), value)
	copy(data, seal(key, data[sumBytes:]))
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pending != nil {
		s.pending[key] = data
	}
	if s.recent != nil {
		s.recent[key] = &item{data: data[sumBytes:]}
	}
}

// Commit writes the values that were put, provided that the files which they come from
// are still as the snapshot saw them. Now and then it trims the store.
func (s *Store) Commit(from *Snapshot) {
	if s.recent != nil {
		defer s.age()
	}
	if s.pending == nil {
		return
	}
	from.save()
	if len(s.pending) == 0 || !from.current() || os.MkdirAll(s.dir, 0o777) != nil {
		return
	}
	parallel.Each(slices.Collect(maps.Keys(s.pending)), func(_ int, key Sum) {
		_ = replace(s.path(key), s.pending[key]) // an entry that is not written is a miss next time
	})
	s.trimIfDue(time.Now())
}

// replace does not sync: the seal shows up an entry that a crash left incomplete.
func replace(name string, data []byte) error {
	temporary := name + "-" + rand.Text()
	err := os.WriteFile(temporary, data, 0o666)
	if err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}
