package lsp

import "testing"

func TestTheDiskCannotCancelEveryRound(t *testing.T) {
	all := newRounds(t.Context())
	var r *round
	for i := range 2 * maxInterruptions {
		before := all.current()
		all.diskChanged()
		r = all.current()
		if (before.ctx.Err() != nil) != (i < maxInterruptions) {
			t.Fatalf("after change %d, the round before it has the error %v", i+1, before.ctx.Err())
		}
	}
	if all.finish(r); all.current() == r {
		t.Fatal("the changes that were put off are lost")
	}
	r = all.current()
	if all.finish(r); all.current() != r {
		t.Error("a round was started for no change")
	}
}
