package graph

import (
	"go/version"
	"runtime"
	"strings"
	"testing"
)

func TestNewerGoIsRefusedWithAdvice(t *testing.T) {
	built := version.Lang(strings.Fields(runtime.Version())[0])
	if built == "" {
		t.Skip("a development toolchain has no version to compare")
	}
	for _, known := range []string{"", "go", "go1.21", built + ".99"} {
		if err := understood("the go command is", known); err != nil {
			t.Error(err)
		}
	}
	if err := understood("the go command is", "go1.99.1"); err == nil || !strings.Contains(err.Error(), "built with go1.99 or later") {
		t.Errorf("got %v", err)
	}
}
