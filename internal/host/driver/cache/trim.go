package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/idlint/idlint/internal/base/lazy"
)

const (
	entriesDir = "entries"
	trimMarker = "trimmed" // its time is that of the last trim

	touchEvery = time.Hour // how finely an entry's time tells its last use
	trimEvery  = time.Hour
	maxAge     = 7 * 24 * time.Hour
	maxBytes   = 256 << 20
)

// storeFile matches what a store writes. Nothing else is ever removed, wherever $IDLINT_CACHE points.
var storeFile = lazy.Regexp(`^([0-9a-f]{32}(-[A-Z2-7]+)?|` + trimMarker + `)$`)

// Clean empties the store in a cache directory, and returns how many bytes that freed.
func Clean(dir string) (int64, error) { return Open(dir).trim(time.Time{}, 0) }

func (s *Store) trimIfDue(now time.Time) {
	marker := filepath.Join(s.dir, trimMarker)
	if info, err := os.Stat(marker); err == nil && now.Sub(info.ModTime()).Abs() < trimEvery {
		return
	}
	if replace(marker, nil) == nil {
		_, _ = s.trim(now.Add(-maxAge), maxBytes) // the next trim tries again
	}
}

// trim keeps the entries that were used last, as far as they are no older than cutoff and stay below room.
func (s *Store) trim(cutoff time.Time, room int64) (freed int64, err error) {
	entries, err := os.ReadDir(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && storeFile().MatchString(entry.Name()) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		room -= file.Size()
		if room > 0 && !file.ModTime().Before(cutoff) {
			continue
		}
		if failure := os.Remove(filepath.Join(s.dir, file.Name())); failure == nil {
			freed += file.Size()
		} else if err == nil && !errors.Is(failure, fs.ErrNotExist) {
			err = failure
		}
	}
	return freed, err
}
