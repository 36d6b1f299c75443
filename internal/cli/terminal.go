package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/host/driver"
)

// isTerminal reports whether w is a terminal that understands escape sequences.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// paletteFor returns the colours for w, by the convention of no-color.org.
func paletteFor(w io.Writer) display.Palette {
	return display.Palette{On: os.Getenv("NO_COLOR") == "" && isTerminal(w)}
}

const (
	progressDelay = time.Second // a shorter run shows none
	progressEvery = 100 * time.Millisecond
	clearLine     = "\r\x1b[K"
)

// showProgress keeps one line of the terminal up to date with a request's progress. Once stop returns, the line is gone.
func (a *app) showProgress(req *driver.Request) (stop func()) {
	if !isTerminal(a.stderr) {
		return func() {}
	}
	var phase atomic.Value
	phase.Store("Finding packages")
	req.Progress = func(done, total int) { phase.Store(fmt.Sprintf("Checking packages: %d of %d", done, total)) }
	var writer sync.WaitGroup
	start, quit := time.Now(), make(chan struct{})
	writer.Go(func() {
		for wait, erase := progressDelay, ""; ; wait, erase = progressEvery, clearLine {
			select {
			case <-time.After(wait):
				a.log(fmt.Sprintf("%s%s (%.0f s)", clearLine, phase.Load(), time.Since(start).Seconds()))
			case <-quit:
				a.log(erase)
				return
			}
		}
	})
	return func() {
		close(quit)
		writer.Wait()
	}
}
