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
