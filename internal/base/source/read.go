package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile returns a file's bytes.
func ReadFile(tree Tree, name string) ([]byte, error) { return fs.ReadFile(tree, name) }

// ReadInto is [ReadFile] for a caller that reads many files, and keeps none.
func ReadInto(buffer *bytes.Buffer, tree Tree, name string) error {
	file, err := tree.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = buffer.ReadFrom(file)
	return err
}

// ReadStart returns as much of a file as fits the buffer.
func ReadStart(tree Tree, name string, buffer []byte) ([]byte, error) {
	file, err := tree.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	n, err := io.ReadFull(file, buffer)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return buffer[:n], err
}

// The errors of [ReadText] that callers tell apart.
var (
	// ErrNotText is for a binary file, whose content is returned all the same.
	ErrNotText  = errors.New("it is not UTF-8 text; save it as UTF-8")
	ErrTooLarge = errors.New("it is larger than the limit")
)

// ReadText returns the text of a regular file that is UTF-8, or UTF-16 with a byte order mark,
// without that mark and with LF line ends. Its errors name no file.
func ReadText(tree Tree, name string, limit int64) (string, error) {
	resolved, mode, err := tree.Resolve(name)
	if err != nil {
		return "", Cause(err)
	}
	if !mode.IsRegular() { // opening a pipe would block
		return "", errors.New("it is not a regular file; put one in its place")
	}
	file, err := tree.Open(resolved)
	if err != nil {
		return "", Cause(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", Cause(err)
	}
	if info.Size() > limit {
		return "", fmt.Errorf("%w of %d MiB; split it", ErrTooLarge, limit>>20)
	}
	var decoded strings.Builder
	decoded.Grow(int(info.Size()))
	_, err = io.Copy(&decoded, transform.NewReader(io.LimitReader(file, limit), unicode.BOMOverride(transform.Nop)))
	text, lineEnd := decoded.String(), "\r\n"
	if !strings.Contains(text, "\n") {
		lineEnd = "\r"
	}
	if err == nil && strings.Contains(text, "\x00") {
		err = ErrNotText
	}
	return strings.ReplaceAll(text, lineEnd, "\n"), Cause(err)
}

// Cause drops the operation and the path from a file system error.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
