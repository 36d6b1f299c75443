package publicid

import (
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// maxTemplateDepth bounds the blocks that are open at once. The template parser recurses on each, and has no limit.
const maxTemplateDepth = 1000

var blockKeyword = lazy.Regexp(`^-?\s*(?:(if|range|with|block|define)|(else\s+(?:if|with))|(end))\b`)

func isTooDeep(text string) bool {
	var open []int // the depth that each open block adds: one, and one for each else if
	depth := 0
	for action := range strings.SplitSeq(text, "{{") {
		switch keyword := blockKeyword().FindStringSubmatch(action); {
		case keyword == nil:
		case keyword[1] != "":
			open, depth = append(open, 1), depth+1
		case len(open) == 0:
		case keyword[2] != "":
			open[len(open)-1]++
			depth++
		default:
			open, depth = open[:len(open)-1], depth-open[len(open)-1]
		}
		if depth > maxTemplateDepth {
			return true
		}
	}
	return false
}
