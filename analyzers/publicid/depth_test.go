package publicid

import (
	"strings"
	"testing"
)

func TestDepthIsOfOpenBlocks(t *testing.T) {
	for name, test := range map[string]struct {
		text    string
		tooDeep bool
	}{
		"nested to the limit": {strings.Repeat("{{if .A}}", maxTemplateDepth), false},
		"nested past it":      {strings.Repeat("{{- range .A}}", maxTemplateDepth+1), true},
		"a long else if":      {"{{if .A}}" + strings.Repeat("{{else if .B}}", maxTemplateDepth), true},
		"one after another":   {strings.Repeat("{{if .A}}{{else if .B}}{{end}}", 2*maxTemplateDepth), false},
	} {
		if got := isTooDeep(test.text); got != test.tooDeep {
			t.Errorf("%s: too deep is %t, want %t", name, got, test.tooDeep)
		}
	}
}
