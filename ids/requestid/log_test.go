package requestid_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"
	"testing/slogtest"

	"github.com/idlint/idlint/ids/requestid"
)

func TestLogHandlerKeepsTheHandlerContract(t *testing.T) {
	var out bytes.Buffer
	slogtest.Run(t, func(*testing.T) slog.Handler {
		out.Reset()
		return requestid.NewLogHandler(slog.NewJSONHandler(&out, nil))
	}, func(t *testing.T) (line map[string]any) {
		if err := json.Unmarshal(out.Bytes(), &line); err != nil {
			t.Fatal(err)
		}
		return line
	})
}

func TestLogHandlerKeepsTheIDAtTheTopLevel(t *testing.T) {
	id, err := requestid.Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	ctx := requestid.NewContext(t.Context(), id)
	var out strings.Builder
	root := slog.New(requestid.NewLogHandler(slog.NewTextHandler(&out, nil))).With("a", 1)
	parent := root.WithGroup("g").With("b", 2).With("c", 3)
	first, second := parent.WithGroup("first"), parent.WithGroup("second")

	for want, log := range map[string]func(){
		" a=1 n=0":                     func() { root.InfoContext(t.Context(), "m", "n", 0) },
		" a=1 n=0 requestId=" + sample: func() { root.InfoContext(ctx, "m", "n", 0) },
		" a=1 requestId=" + sample + " g.b=2 g.c=3 g.first.n=0":  func() { first.InfoContext(ctx, "m", "n", 0) },
		" a=1 requestId=" + sample + " g.b=2 g.c=3 g.second.n=0": func() { second.InfoContext(ctx, "m", "n", 0) },
	} {
		out.Reset()
		log()
		if !strings.HasSuffix(out.String(), "msg=m"+want+"\n") {
			t.Errorf("logged %q, want it to end in %q", out.String(), want)
		}
	}
}
