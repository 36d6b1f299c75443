package baseline

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
)

// Version is the newest format that this release reads, and the one that it writes.
const Version = 1

const (
	versionLine = "# idlint-baseline v"
	columnsLine = "# package\tdeclaration\trule\tsubject\tcount"
	maxCount    = 1_000_000
)

// Compare orders keys as a file does.
func (k Key) Compare(o Key) int {
	return cmp.Or(cmp.Compare(k.Package, o.Package), cmp.Compare(k.Declaration, o.Declaration), cmp.Compare(k.Rule, o.Rule), cmp.Compare(k.Subject, o.Subject))
}

// Keys returns the keys in order.
func (rows Rows) Keys() []Key { return slices.SortedFunc(maps.Keys(rows), Key.Compare) }

// Format returns the text of the baseline of the service in the relative directory dir.
func Format(rows Rows, dir string) []byte {
	out := fmt.Appendf(nil, "%s%d\n%s\n", versionLine, Version, columnsLine)
	for _, key := range rows.Keys() {
		pkg := source.Relative(dir, key.Package)
		if strings.ContainsAny(pkg[:1], "#<=>|") {
			pkg = "./" + pkg // or it would read as a comment or a conflict marker
		}
		if count := rows[key]; count > 0 {
			out = fmt.Appendf(out, "%s\t%s\t%s\t%s\t%d\n", escape(pkg), escape(key.Declaration), escape(key.Rule), escape(key.Subject), count)
		}
	}
	return out
}

// escape writes a field as the inside of a Go string, and guards what an editor might trim.
func escape(field string) string {
	quoted := strconv.Quote(field)
	field = strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
	if rest, ok := strings.CutPrefix(field, " "); ok {
		field = `\x20` + rest
	}
	if rest, ok := strings.CutSuffix(field, " "); ok {
		field = rest + `\x20`
	}
	return field
}

func unescape(field string) (string, error) {
	if !strings.Contains(field, `\`) {
		return field, nil
	}
	return strconv.Unquote(`"` + strings.ReplaceAll(field, `"`, `\"`) + `"`)
}

// A line is a line of a baseline, with its number.
type line struct {
	number int
	text   string
}

func splitLines(content string) []line {
	var lines []line
	for i, text := range strings.Split(content, "\n") {
		text = strings.TrimRight(text, " \t")
		if text != "" {
			lines = append(lines, line{i + 1, text})
		}
	}
	return lines
}

// A parser reads the lines of one baseline.
type parser struct {
	file string // absolute
	dir  string // the service's, relative
}

func (p parser) errorf(at line, format string, args ...any) error {
	return source.Problem{Position: source.Position{File: p.file, Line: at.number}, Message: fmt.Sprintf(format, args...)}
}

func (p parser) parse(lines []line) (Rows, error) {
	if i := slices.IndexFunc(lines, line.isMarker); i >= 0 {
		return nil, p.errorf(lines[i], "the baseline has git conflict markers; run idlint baseline prune, which resolves them")
	}
	rows := Rows{}
	if len(lines) == 0 {
		return rows, nil
	}
	if err := p.checkVersion(lines[0]); err != nil {
		return nil, err
	}
	for _, l := range lines[1:] {
		if strings.HasPrefix(l.text, "#") {
			continue
		}
		key, count, problem := p.parseRow(l.text)
		if _, repeated := rows[key]; problem == "" && repeated {
			problem = "it repeats an earlier row"
		}
		if problem != "" {
			return nil, p.errorf(l, "the row is damaged: %s; fix or remove it, or restore the file from git", problem)
		}
		rows[key] = count
	}
	return rows, nil
}

func (p parser) checkVersion(first line) error {
	digits, ok := strings.CutPrefix(strings.ToLower(first.text), versionLine)
	switch version, err := strconv.Atoi(digits); {
	case !ok || err != nil || version < 1:
		return p.errorf(first, "the baseline does not begin with the line %s%d; put it back, or restore the file from git", versionLine, Version)
	case version > Version:
		return p.errorf(first, "the baseline has format %d, and this idlint reads up to %d; upgrade idlint", version, Version)
	}
	return nil
}

func (p parser) parseRow(text string) (key Key, count int, problem string) {
	if n := strings.Count(text, "\t") + 1; n != 5 {
		return key, 0, fmt.Sprintf("it needs 5 fields with a tab between each two, and has %d", n)
	}
	fields := strings.Split(text, "\t")
	for i, field := range fields {
		var err error
		fields[i], err = unescape(strings.Trim(field, " "))
		if err != nil {
			return key, 0, fmt.Sprintf(`field %d has a \ that begins no escape`, i+1)
		}
	}
	count, err := strconv.Atoi(fields[4])
	switch pkg := path.Clean(fields[0]); {
	case err != nil || count < 0 || count > maxCount:
		return key, 0, fmt.Sprintf("its count is no number from 0 to %d", maxCount)
	case fields[0] == "" || path.IsAbs(pkg) || source.Within(pkg, ".."):
		return key, 0, "its package is no directory at or below the baseline's"
	case !strings.Contains(fields[2], "/"):
		// A rule that this release lacks is no fault: a newer one may have written the row.
		return key, 0, "its third field is no rule"
	}
	return Key{path.Join(p.dir, fields[0]), fields[1], fields[2], fields[3]}, count, ""
}
