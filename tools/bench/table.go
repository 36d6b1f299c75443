package main

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
)

// print writes the results as Markdown.
func (b *bench) print(out io.Writer) error {
	name := filepath.Base(b.folder)
	if b.fleet > 0 {
		name = fmt.Sprintf("A fleet of %d services", b.fleet)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d lines of Go, tests aside. %d cores, %s/%s. Times are medians; memory is the highest peak.\n",
		name, b.lines, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	table := func(rows [][]string, headings ...string) {
		if len(rows) > 0 {
			fmt.Fprintf(&text, "\n| %s |\n| --- |%s\n", strings.Join(headings, " | "), strings.Repeat(" --: |", len(headings)-1))
		}
		for _, cells := range rows {
			fmt.Fprintf(&text, "| %s |\n", strings.Join(cells, " | "))
		}
	}
	table(b.comparisons, "Situation", "idlint", "golangci-lint", "idlint is faster by", "ast-grep", "idlint's memory", "golangci-lint's memory")
	table(b.served, "In an editor", "idlint lsp", "gopls", "Ratio")
	table(b.extras, "Command", "Time", "Memory")
	_, err := io.WriteString(out, text.String())
	return err
}

// comparison is a row of the main table.
func comparison(title string, idlint, peer, grep sample) []string {
	ratio := cell("%.1f×", peer.time.Seconds()/idlint.time.Seconds())
	return []string{title, idlint.seconds(), peer.seconds(), ratio, grep.seconds(), idlint.megabytes(), peer.megabytes()}
}

// extra is the row of something that has no peer.
func extra(title string, s sample) []string { return []string{title, s.seconds(), s.megabytes()} }

func (s sample) seconds() string   { return cell("%.3f s", s.time.Seconds()) }
func (s sample) megabytes() string { return cell("%.0f MB", float64(s.peak)/1e6) }

// cell is empty for what was not measured.
func cell(format string, value float64) string {
	if value == 0 {
		return ""
	}
	return fmt.Sprintf(format, value)
}
