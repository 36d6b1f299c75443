//go:build !race

// Under the race detector, buffers passed to crypto/rand escape to the heap.

package ids_test

import (
	"testing"

	"github.com/idlint/idlint/ids"
)

func TestMintingAllocatesOnce(t *testing.T) {
	gen := ids.NewGenerator()
	for _, s := range schemes {
		if n := testing.AllocsPerRun(100, func() { _, _ = s.mint(gen) }); n > 1 {
			t.Errorf("%s allocates %v times", s.name, n)
		}
	}
}

func TestParsingATypeIDDoesNotAllocate(t *testing.T) {
	parse := func() {
		_, _ = ids.Parse[UserID](sampleText)
		_, _ = ids.Parse[embedding](sampleText)
	}
	if n := testing.AllocsPerRun(100, parse); n > 0 {
		t.Errorf("it allocates %v times", n)
	}
}
