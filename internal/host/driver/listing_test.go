//go:build unix

package driver_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/host/driver"
)

// With --base, a check of the disk and one of an overlay take turns.
func TestOverlayLeavesTheDisksListing(t *testing.T) {
	f := newFixture(t, twoPackages)
	tool, err := exec.LookPath("go")
	must(t, err)
	f.write("../bin/go", "#!/bin/sh\necho \"$1\" >> \"$GO_CALLS\"\nexec \"$REAL_GO\" \"$@\"\n")
	must(t, os.Chmod(f.path("../bin/go"), 0o755))
	t.Setenv("PATH", f.path("../bin")+":"+os.Getenv("PATH"))
	t.Setenv("GO_CALLS", f.path("../calls"))
	t.Setenv("REAL_GO", tool)
	lists := func() bool {
		f.write("../calls", "")
		f.run(true)
		req := f.prepare(true)
		req.Policy.Files = source.NewOverlay(map[string][]byte{f.path("shop/old.go"): []byte("package shop")})
		_, err := driver.Run(t.Context(), req)
		must(t, err)
		calls, err := os.ReadFile(f.path("../calls"))
		must(t, err)
		return strings.Contains(string(calls), "list")
	}
	// A listing of files that were written in the last two seconds is not stored.
	time.Sleep(2100 * time.Millisecond)
	if first, second := lists(), lists(); !first || second {
		t.Errorf("the first round lists packages: %t; the second: %t", first, second)
	}
}
