package version

import (
	"runtime/debug"
	"testing"
)

func TestRecorded(t *testing.T) {
	host := debug.Module{Path: "example.com/host", Version: "v9.0.0"}
	for name, c := range map[string]struct {
		info *debug.BuildInfo
		want string
	}{
		"installed":   {&debug.BuildInfo{Main: debug.Module{Path: module, Version: "v1.2.3"}}, "v1.2.3"},
		"as a plugin": {&debug.BuildInfo{Main: host, Deps: []*debug.Module{{Path: module, Version: "v1.4.0"}}}, "v1.4.0"},
		"replaced":    {&debug.BuildInfo{Main: host, Deps: []*debug.Module{{Path: module, Version: "v1.4.0", Replace: &debug.Module{Path: "../idlint"}}}}, "(devel)"},
		"stripped":    {nil, "(devel)"},
	} {
		if got := recorded(c.info); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
