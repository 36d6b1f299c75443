package main

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
)

// A comparison is a row of the main table.
type comparison struct {
	title              string
	idlint, peer, grep sample
}

// An extra is something that has no peer.
type extra struct {
	title string
	sample
}

// print writes the results as Markdown.
func (b *bench) print(out io.Writer) error {
	name := filepath.Base(b.folder)
	if b.fleet > 0 {
		name = fmt.Sprintf("A fleet of %d services", b.fleet)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d lines of Go, tests aside. %d cores, %s/%s. Times are medians; memory is the highest peak.\n",
		name, b.lines, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	row := func(cells ...string) { text.WriteString("| " + strings.Join(cells, " | ") + " |\n") }
	if len(b.comparisons) > 0 {
		text.WriteString("\n")
		row("Situation", "idlint", "golangci-lint", "idlint is faster by", "ast-grep", "idlint's memory", "golangci-lint's memory")
		row("---", "--:", "--:", "--:", "--:", "--:", "--:")
	}
	for _, c := range b.comparisons {
		ratio := cell("%.1f×", c.peer.time.Seconds()/c.idlint.time.Seconds())
		row(c.title, c.idlint.seconds(), c.peer.seconds(), ratio, c.grep.seconds(), c.idlint.megabytes(), c.peer.megabytes())
	}
	if len(b.served) > 0 {
		text.WriteString("\n")
		row("In an editor", "idlint lsp", "gopls", "Ratio")
		row("---", "--:", "--:", "--:")
	}
	for _, cells := range b.served {
		row(cells...)
	}
	if len(b.extras) > 0 {
		text.WriteString("\n")
		row("Command", "Time", "Memory")
		row("---", "--:", "--:")
	}
	for _, e := range b.extras {
		row(e.title, e.seconds(), e.megabytes())
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func (s sample) seconds() string   { return cell("%.3f s", s.time.Seconds()) }
func (s sample) megabytes() string { return cell("%.0f MB", float64(s.peak)/1e6) }

// cell is empty for what was not measured.
func cell(format string, value float64) string {
	if value == 0 {
		return ""
	}
	return fmt.Sprintf(format, value)
}
