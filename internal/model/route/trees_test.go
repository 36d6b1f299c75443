package route_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/idlint/idlint/internal/corpus"
)

var (
	seed  = flag.Uint64("seed", 1, "of the random trees of routers")
	trees = flag.Int("trees", 80, "how many random trees of routers to build")
)

// A program is random trees of groups and mounts, in which each route answers with its own number.
type program struct {
	*rand.Rand
	funcs  [packages]strings.Builder
	names  int
	treeOf []int // by route
	tree   int
}

// packages is how many the program has. The first is main, and each imports the next.
const packages = 4

// A position is what the program must know to write templates that requests can reach.
type position struct {
	at       string // the path that clients request
	lead     string // the end of it that the next template must repeat, since the router sees it
	stripped string // the start of it that StripPrefix has cut
	mounted  string // the start of it that chi's mounts have matched
	grouped  bool
	pkg      int // that the code is written in
}

func (p *program) name(prefix string) string {
	p.names++
	return prefix + strconv.Itoa(p.names)
}

func pick[T any](p *program, list []T) T { return list[p.IntN(len(list))] }

var placeholder = regexp.MustCompile(`\b(R|P|H|G|AT|BODY)\b`)

func spell(snippet string, values map[string]string) string {
	return placeholder.ReplaceAllStringFunc(snippet, func(name string) string { return values[name] })
}

// build writes a function that makes a router and fills it, and returns its call.
func (p *program) build(lib router, pos position, depth int) string {
	pos.lead, pos.grouped = strings.TrimPrefix(pos.at, pos.stripped), false
	if lib.nests && pos.mounted != "" {
		pos.lead = strings.TrimPrefix(pos.at, pos.mounted)
	}
	qualifier := p.move(&pos)
	name, body := p.name("Build"), p.fill(lib, "r", pos, depth)
	fmt.Fprintf(&p.funcs[pos.pkg], "func %s() http.Handler {\nr := %s\n%sreturn %s\n}\n\n", name, lib.make, body, spell(lib.handler, map[string]string{"R": "r"}))
	return qualifier + name + "()"
}

// move takes a position into the next package now and then, and returns the qualifier of that package's names.
func (p *program) move(pos *position) string {
	if pos.pkg == packages-1 || p.IntN(2) == 0 {
		return ""
	}
	pos.pkg++
	return "next."
}

// fill returns the statements that put a route on a router, and perhaps groups and other routers.
func (p *program) fill(lib router, r string, pos position, depth int) string {
	path := strconv.Quote(fmt.Sprintf("%s/route%d/%s", pos.lead, len(p.treeOf), lib.param))
	text := spell(lib.route, map[string]string{"R": r, "P": path, "H": fmt.Sprintf("answer(%d)", len(p.treeOf))}) + "\n"
	p.treeOf = append(p.treeOf, p.tree)
	for range min(depth, 1+p.IntN(2)) {
		switch {
		case lib.groups != nil && (lib.forward == nil || p.IntN(2) == 0):
			text += p.group(lib, r, pos, depth-1) + "\n"
		case lib.forward != nil:
			text += p.forward(lib, r, pos, depth-1) + "\n"
		}
	}
	return text
}

func (p *program) group(lib router, r string, pos position, depth int) string {
	name := p.name("g")
	prefix, inner := pos.lead+"/"+name, pos
	inner.at, inner.lead, inner.grouped = pos.at+"/"+name, "", true
	if lib.bare && pos.grouped && p.IntN(2) == 0 {
		prefix = name
		if lib.glued {
			inner.at = pos.at + name
		}
	}
	if lib.nests {
		inner.mounted = inner.at
	}
	var body string
	if moved := inner; lib.group != "" && p.move(&moved) != "" {
		fill, text := p.name("Fill"), p.fill(lib, "r", moved, depth)
		fmt.Fprintf(&p.funcs[moved.pkg], "func %s(r %s) {\n%s}\n\n", fill, lib.group, text)
		body = fmt.Sprintf("next.%s(%s)", fill, name)
	} else {
		body = p.fill(lib, name, inner, depth)
	}
	return spell(pick(p, lib.groups), map[string]string{
		"R": r, "G": name, "P": strconv.Quote(prefix), "AT": strconv.Quote(strings.TrimPrefix(inner.at, pos.stripped)), "BODY": body,
	})
}

func (p *program) forward(lib router, r string, pos position, depth int) string {
	name, snippet, inner := p.name("/m"), pick(p, lib.forward), pos
	inner.at += name
	if lib.mount != "" && p.IntN(2) == 0 {
		snippet, inner.mounted = lib.mount, inner.at
	}
	// Cut nothing, the path so far, or all of it.
	inner.stripped = pick(p, []string{pos.stripped, pos.at, inner.at})
	child := pick(p, routers)
	if strings.Contains(child.imports, "fiber") { // its adaptor passes on the request line
		inner.stripped = pos.stripped
		if pos.stripped != "" {
			child = lib
		}
	}
	handler := p.build(child, inner, depth)
	if p.IntN(3) == 0 {
		handler = "logged(" + handler + ")"
	}
	if cut := strings.TrimPrefix(inner.stripped, pos.stripped); cut != "" {
		handler = fmt.Sprintf("http.StripPrefix(%q, %s)", cut, handler)
	}
	return spell(snippet, map[string]string{"R": r, "P": strconv.Quote(pos.lead + name), "H": handler})
}

func (p *program) files() (files []txtar.File) {
	var roots, imports, uses strings.Builder
	for p.tree = range *trees {
		fmt.Fprintf(&roots, "%s,\n", p.build(routers[p.tree%len(routers)], position{}, 4))
	}
	for _, lib := range routers {
		imports.WriteString(lib.imports + "\n")
		fmt.Fprintf(&uses, "func _() { _ = %s }\n", lib.make)
	}
	for i := range packages {
		name, file, more, rest := fmt.Sprint("p", i), fmt.Sprintf("p%d/routes.go", i), "", "const Used = 0\n"
		if i == 0 {
			name, file, more = "main", "main.go", `"net/http/httptest"; `
			rest = fmt.Sprintf("%s\nfunc trees() []http.Handler { return []http.Handler{\n%s} }\n", harness, &roots)
		}
		if i < packages-1 {
			more, rest = more+fmt.Sprintf(`next "%s/p%d"`, corpus.Module, i+1), rest+"const _ = next.Used\n"
		}
		text := fmt.Sprintf("package %s\n\nimport (\n\"fmt\"\n\"net/http\"\n%s\n%s)\n%s%s\n%s%s", name, more, &imports, helpers, &uses, &p.funcs[i], rest)
		files = append(files, txtar.File{Name: file, Data: []byte(text)})
	}
	return files
}

var (
	moduleLine = regexp.MustCompile(`(?m)^module .*`)
	reported   = regexp.MustCompile(`^route (\S*/route(\d+)/)\S+ exposes`)
)

// TestPathsAreServed builds random trees on the real routers, and requests each route by the path that idlint reports for it.
func TestPathsAreServed(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the routers")
	}
	p := &program{Rand: rand.New(rand.NewPCG(*seed, 0))}
	files := p.files()
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(corpus.Checkout, "testdata", "libraries", name))
		if err != nil {
			t.Fatal(err)
		}
		// Under its own module path, the program would be test code.
		files = append(files, txtar.File{Name: name, Data: moduleLine.ReplaceAll(data, []byte("module "+corpus.Module))})
	}
	root := corpus.Lay(t, files)
	if err := os.WriteFile(filepath.Join(t.ArtifactDir(), "program.txtar"), txtar.Format(&txtar.Archive{Files: files[:packages]}), 0o666); err != nil {
		t.Fatal(err)
	}
	findings, err := corpus.Findings(t, root, ".")
	if err != nil {
		t.Fatal(err)
	}
	paths := make([]string, len(p.treeOf))
	for _, f := range findings {
		match := reported.FindStringSubmatch(f.Text)
		if match == nil {
			t.Fatalf("unexpected: %s", f)
		}
		number, _ := strconv.Atoi(match[2])
		paths[number] = match[1] + "7"
	}
	for number, got := range request(t, root, p.treeOf, paths) {
		if got != fmt.Sprintf(`"route %d"`, number) {
			t.Errorf("idlint has route%d at %q, where tree %d answers %s", number, paths[number], p.treeOf[number], got)
		}
	}
	t.Logf("%d routes in %d trees", len(paths), *trees)
}

// request runs the program, and returns the answer to each path.
func request(t *testing.T, root string, treeOf []int, paths []string) []string {
	var input strings.Builder
	for number, path := range paths {
		fmt.Fprintln(&input, treeOf[number], "/"+strings.TrimPrefix(path, "/"))
	}
	cmd := exec.CommandContext(t.Context(), "go", "run", ".")
	cmd.Dir, cmd.Stdin, cmd.Env = root, strings.NewReader(input.String()), append(os.Environ(), "GOWORK=off")
	output, err := cmd.CombinedOutput()
	var answers []string
	for line := range strings.Lines(string(output)) {
		if answer, ok := strings.CutPrefix(line, "answer "); ok {
			answers = append(answers, strings.TrimSpace(answer))
		}
	}
	if err != nil || len(answers) != len(paths) {
		t.Fatalf("%d answers to %d requests, and the error %v:\n%s", len(answers), len(paths), err, output[max(len(output)-3000, 0):])
	}
	return answers
}
