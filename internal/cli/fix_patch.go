package cli

import (
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/result/fix"
)

func (a *app) printPatch(changes []fix.Change) error {
	for _, change := range changes {
		name := source.Relative(a.dir, change.Path)
		patch := udiff.Unified(patchName("a/"+name), patchName("b/"+name), string(change.Old), string(change.New))
		if isTerminal(a.stdout) {
			patch = paintPatch(patch, paletteFor(a.stdout))
		}
		if err := a.print(patch); err != nil {
			return err
		}
	}
	return nil
}

// patchName quotes a name that patch and git would otherwise misread.
func patchName(name string) string {
	if quoted := strconv.Quote(name); strings.ContainsAny(quoted, `\ `) {
		return quoted
	}
	return name
}

// paintPatch makes a patch fit for reading, and so no longer for applying.
func paintPatch(patch string, palette display.Palette) string {
	inks := map[byte]display.Ink{'+': display.Green, '-': display.Red, '@': display.Cyan}
	var b strings.Builder
	for line := range strings.Lines(patch) {
		text := display.Line(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
		if ink, ok := inks[line[0]]; ok {
			text = palette.Paint(ink, text)
		}
		b.WriteString(text + "\n")
	}
	return b.String()
}
