package cli

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/idlint/idlint/internal/base/display"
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

// A progress keeps one line of a terminal up to date.
type progress struct {
	done, total    atomic.Int64
	quit, finished chan struct{}
}

func startProgress(write func(string)) *progress {
	p := &progress{quit: make(chan struct{}), finished: make(chan struct{})}
	go func() {
		defer close(p.finished)
		start, shown := time.Now(), false
		for wait := progressDelay; ; wait = progressEvery {
			select {
			case <-time.After(wait):
				write(clearLine + p.line(time.Since(start)))
				shown = true
			case <-p.quit:
				if shown {
					write(clearLine)
				}
				return
			}
		}
	}()
	return p
}

func (p *progress) update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (p *progress) line(elapsed time.Duration) string {
	if total := p.total.Load(); total > 0 {
		return fmt.Sprintf("Checking packages: %d of %d (%.0f s)", p.done.Load(), total, elapsed.Seconds())
	}
	return fmt.Sprintf("Finding packages (%.0f s)", elapsed.Seconds())
}

// stop returns once the line is gone.
func (p *progress) stop() {
	close(p.quit)
	<-p.finished
}
