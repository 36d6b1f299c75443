package tree

import (
	"context"
	"os/exec"
	"slices"
	"strings"
)

// GitIgnored returns those of the files, relative to root, that git ignores and does not track.
// It returns none if git cannot tell, or if root itself is ignored and so no part of the checkout.
func GitIgnored(ctx context.Context, root string, files []string) []string {
	if len(files) == 0 {
		return nil
	}
	cmd := exec.CommandContext(ctx, "git", "check-ignore", "-z", "--stdin")
	cmd.Dir, cmd.Stdin = root, strings.NewReader(".\x00./"+strings.Join(files, "\x00./"))
	out, err := cmd.Output()
	ignored := strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
	if err != nil || slices.Contains(ignored, ".") {
		return nil
	}
	for i, name := range ignored {
		ignored[i] = strings.TrimPrefix(name, "./")
	}
	return ignored
}

// OutsideSparseCheckout returns the files, relative to root, that git tracks and has not checked out.
func OutsideSparseCheckout(ctx context.Context, root string) (files []string) {
	cmd := exec.CommandContext(ctx, "git", "ls-files", "-t", "-z")
	cmd.Dir = root
	out, _ := cmd.Output() // without git there are none
	for entry := range strings.SplitSeq(string(out), "\x00") {
		if name, skipped := strings.CutPrefix(entry, "S "); skipped {
			files = append(files, name)
		}
	}
	return files
}
