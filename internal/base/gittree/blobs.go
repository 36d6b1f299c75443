package gittree

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
)

// maxBlobBytes is more than any reader of a tree accepts, so that it refuses what was cut short.
const maxBlobBytes = 512 << 20

// Blobs reads a repository's files through one git process, which it starts when first needed.
type Blobs struct {
	dir     string
	cmd     *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
}

// Blobs returns a reader of the repository's files, which the caller must close.
func (r *Repository) Blobs() *Blobs { return &Blobs{dir: r.Root} }

func (b *Blobs) start() error {
	cmd := command(b.dir, "cat-file", "--batch")
	ask, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	b.cmd, b.ask, b.answers = cmd, ask, bufio.NewReader(answers)
	return nil
}

// Read returns the content of a file by its object ID.
func (b *Blobs) Read(id string) ([]byte, error) {
	if b.cmd == nil {
		if err := b.start(); err != nil {
			return nil, err
		}
	}
	if _, err := fmt.Fprintln(b.ask, id); err != nil {
		return nil, err
	}
	var size int64
	header, err := b.answers.ReadString('\n')
	if _, scanErr := fmt.Sscanf(header, id+" blob %d", &size); err != nil || scanErr != nil {
		return nil, fmt.Errorf("git lacks the object %s; run git fetch", id)
	}
	content := make([]byte, min(size, maxBlobBytes))
	if _, err := io.ReadFull(b.answers, content); err != nil {
		return nil, err
	}
	_, err = io.CopyN(io.Discard, b.answers, size-int64(len(content))+1) // a line end closes the answer
	return content, err
}

// Close ends the git process.
func (b *Blobs) Close() error {
	if b.cmd == nil {
		return nil
	}
	return errors.Join(b.ask.Close(), b.cmd.Wait())
}
