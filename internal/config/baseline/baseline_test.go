package baseline

import (
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// version1 must stay readable by every release.
const version1 = "# idlint-baseline v1\n# package\tdeclaration\trule\tsubject\tcount\n" +
	".\tRoutes\tpublicid/route\tGET /a\\t\"{id}\"\\x20\t1\n" +
	"order\tService.Create\tnoinlineuuid/mint\tuuid.New\t2\n"

var version1Rows = Rows{
	{"shop", "Routes", "publicid/route", "GET /a\t\"{id}\" "}:         1,
	{"shop/order", "Service.Create", "noinlineuuid/mint", "uuid.New"}: 2,
}

// shop returns a policy with the service shop, whose baseline is content unless that is empty.
func shop(t *testing.T, content string) *policy.Policy {
	t.Helper()
	root := t.TempDir()
	err := errors.Join(os.Mkdir(filepath.Join(root, "shop"), 0o777), os.WriteFile(filepath.Join(root, ".idlint.yml"), []byte("services: {shop: }"), 0o666))
	if content != "" {
		err = errors.Join(err, os.WriteFile(Path(root, "shop"), []byte(content), 0o666))
	}
	p, loadErr := policy.Load(source.Disk{}, root, "")
	if err = errors.Join(err, loadErr); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestLoad(t *testing.T) {
	if got := string(Format(version1Rows, "shop")); got != version1 {
		t.Errorf("Format gives\n%s", got)
	}
	digest := NewSet(map[string]Rows{"shop": version1Rows}).Digest
	for name, content := range map[string]string{
		"clean":        version1,
		"CRLF and BOM": "\ufeff" + strings.ReplaceAll(version1, "\n", "\r\n"),
		"loose":        "\n" + strings.ReplaceAll(strings.ReplaceAll(version1, "\n", " \t\n\n"), "order", "./order/") + "# a note",
	} {
		set, err := Load(shop(t, content))
		if err != nil || !maps.Equal(set.Services["shop"], version1Rows) || set.Digest != digest {
			t.Errorf("%s: got %v, %v", name, set, err)
		}
	}
	if set, err := Load(shop(t, "")); err != nil || len(set.Services["shop"]) > 0 || set.Digest == digest {
		t.Errorf("with no file, got %v, %v", set, err)
	}
}

func TestDamage(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"v1", "v2", ":1: the baseline has format 2"},
		{"# idlint-baseline v1\n", "", ":1: the baseline does not begin"},
		{"order\t", "=======\norder\t", ":4: the baseline has git conflict markers; run idlint baseline prune"},
		{"order\t", "order    ", ":4: the row is damaged: it needs 5 fields"},
		{"\t2\n", "", "needs 5 fields"},
		{"\t2\n", "\t2" + strings.Repeat("\n", maxLines), "more than 250000 lines"},
		{"\t2\n", "\t-2\n", "count is no number"},
		{"order", "../other", "no directory at or below"},
		{"uuid.New", `uuid\New`, "begins no escape"},
		{"noinlineuuid/mint", "mint", "no rule"},
		{"\t2\n", "\t2\norder/\tService.Create\tnoinlineuuid/mint\tuuid.New\t1\n", ":5: the row is damaged: it repeats"},
	} {
		_, err := Load(shop(t, strings.Replace(version1, c.old, c.new, 1)))
		if _, ok := errors.AsType[source.Problem](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q for %q: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}

func TestResolve(t *testing.T) {
	const conflict = "# idlint-baseline v1\n<<<<<<< HEAD\n.\tBoth\ta/b\ts\t3\n.\tOurs\ta/b\ts\t1\n||||||| base\n.\tNeither\ta/b\ts\t1\n=======\n.\tBoth\ta/b\ts\t2\n>>>>>>> other\n"
	rows, disputed, err := Resolve(source.Disk{}, shop(t, conflict).Root, "shop")
	if want := (Rows{{"shop", "Both", "a/b", "s"}: 2, {"shop", "Ours", "a/b", "s"}: 1}); err != nil || !maps.Equal(rows, want) ||
		!maps.Equal(disputed, Rows{{"shop", "Ours", "a/b", "s"}: 1}) {
		t.Errorf("got %v, %v, %v", rows, disputed, err)
	}
	for _, marker := range []string{"<<<<<<< HEAD\n", "=======\n", ">>>>>>> other\n"} {
		if _, _, err := Resolve(source.Disk{}, shop(t, strings.Replace(conflict, marker, "", 1)).Root, "shop"); err == nil {
			t.Errorf("no error without %q", marker)
		}
	}
}

func TestWrite(t *testing.T) {
	p := shop(t, "")
	service, file := p.ServiceAt("shop"), Path(p.Root, "shop")
	for _, step := range []struct {
		rows   Rows
		exists bool
	}{{nil, false}, {version1Rows, true}, {nil, true}} {
		if err := Write(p, service, step.rows); err != nil {
			t.Fatal(err)
		}
		info, err := os.Stat(file)
		if (err == nil) != step.exists || err == nil && runtime.GOOS != "windows" && info.Mode().Perm() != 0o644 {
			t.Errorf("after writing %v, the file is %v, %v", step.rows, info, err)
		}
		if rows, err := Read(source.Disk{}, p.Root, "shop"); err != nil || !maps.Equal(rows, step.rows) {
			t.Errorf("wrote %v, read %v, %v", step.rows, rows, err)
		}
	}
}

func TestLinkIsRefused(t *testing.T) {
	p := shop(t, version1)
	if err := os.Symlink(Path(p.Root, "shop"), Path(p.Root, ".")); err != nil {
		t.Skip(err)
	}
	if _, err := Load(p); err == nil || !strings.Contains(err.Error(), "is a link") {
		t.Errorf("got %v", err)
	}
	if err := Write(p, p.ServiceAt("."), nil); err == nil {
		t.Error("Write follows a link")
	}
}

func TestRoundTrip(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[ #\\"'\t\r\n<=|a\x{feff}\x{fffd}]{0,8}`), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	rapid.Check(t, func(t *rapid.T) {
		dir, rows := rapid.SampledFrom([]string{".", "a", "a/b"}).Draw(t, "dir"), Rows{}
		for range rapid.IntRange(0, 4).Draw(t, "rows") {
			pkg := rapid.SampledFrom([]string{".", "a", "#x", "=======", " a/é b ", `a\b`}).Draw(t, "package")
			rows[Key{path.Join(dir, pkg), text.Draw(t, "declaration"), "a/b", text.Draw(t, "subject")}] = rapid.IntRange(1, maxCount).Draw(t, "count")
		}
		if got, err := (parser{dir: dir}).parse(splitLines(string(Format(rows, dir)))); err != nil || !maps.Equal(got, rows) {
			t.Fatalf("got %v, %v from\n%s", got, err, Format(rows, dir))
		}
	})
}

// FuzzParse checks that whatever can be read is written without loss.
func FuzzParse(f *testing.F) {
	f.Add(version1)
	f.Add("# idlint-baseline v1\n<<<<<<< a\n.\tA\ta/b\ts\t3\n=======\n>>>>>>> b\n")
	f.Fuzz(func(t *testing.T, content string) {
		p := parser{dir: "shop"}
		rows, _, err := p.resolve(splitLines(content))
		if err != nil {
			return
		}
		maps.DeleteFunc(rows, func(_ Key, count int) bool { return count == 0 })
		if again, err := p.parse(splitLines(string(Format(rows, p.dir)))); err != nil || !maps.Equal(again, rows) {
			t.Errorf("read %v, and then %v, %v", rows, again, err)
		}
	})
}
