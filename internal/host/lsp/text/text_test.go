package text

import (
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.checks", "2000"), flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var texts = rapid.Custom(func(t *rapid.T) *Text {
	return New(strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "é", "è", "😀", "😁", "\n", "\r\n", "\r", "\xff"}), 0, 20).Draw(t, "pieces"), ""))
})

func TestPositions(t *testing.T) {
	text := New("aé😀b\r\nc\rd\n")
	for offset, want := range map[int]protocol.Position{
		3: {Character: 2}, 7: {Character: 4}, 8: {Character: 5}, 10: {Line: 1}, 12: {Line: 2}, 14: {Line: 3},
	} {
		if got := text.Position(offset); got != want || text.Offset(want) != offset {
			t.Errorf("offset %d is at %v, and %v at %d", offset, got, want, text.Offset(want))
		}
	}
	if got := text.At(2, 3); got != 12 || text.LineOf(got) != 2 { // Go ends no line at a CR alone
		t.Errorf("2:3 is at %d, on line %d", got, text.LineOf(got))
	}
}

func TestEditsLeadToTheOtherText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := texts.Draw(t, "before"), texts.Draw(t, "after")
		got := before
		for _, edit := range slices.Backward(before.EditsTo(after)) {
			got = got.Replace(before.Span(edit.Range), edit.NewText)
		}
		if got.String() != after.String() {
			t.Fatalf("%q became %q, not %q", before, got, after)
		}
	})
}

func TestAnIntactSpanKeepsItsContent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := texts.Draw(t, "before"), texts.Draw(t, "after")
		start := rapid.IntRange(0, len(before.String())).Draw(t, "start")
		span := Span{start, rapid.IntRange(start, len(before.String())).Draw(t, "end")}
		moved, intact := before.DiffTo(after).Follow(span)
		if got := after.Cut(moved); intact && got != before.Cut(span) {
			t.Fatalf("%q became %q", before.Cut(span), got)
		}
	})
}

func FuzzMendedGoParses(f *testing.F) {
	const whole = "package p\n\nfunc f() {\n\tg(1)\n}\n\nvar a = `\nfunc\n`\n"
	for _, seed := range []string{whole, "", "pack", "package p\nfunc f( {\n}\nvar a = 1\n", "package p\n//line a:9\nvar (\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if mended := New(content).MendGo(New(whole)); !IsGo(mended.String()) {
			t.Errorf("it is mended to %q", mended)
		}
		if salvaged := New(content).SalvageGo(); salvaged != nil && !IsGo(salvaged.String()) {
			t.Errorf("it is salvaged as %q", salvaged)
		}
	})
}
