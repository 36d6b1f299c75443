package policy

import (
	"fmt"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
)

// maxFaults is how many errors one load reports.
const maxFaults = 20

// faults collects errors, so that one run names all that is wrong.
type faults struct{ list []source.Problem }

func (f *faults) full() bool { return len(f.list) >= maxFaults }

func (f *faults) addf(pos source.Position, format string, args ...any) {
	if f.full() {
		return
	}
	fault := source.Problem{Position: pos, Message: fmt.Sprintf(format, args...)}
	if !slices.Contains(f.list, fault) {
		f.list = append(f.list, fault)
	}
}
