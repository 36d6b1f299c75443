package ratchet_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
)

// A program is Go code in a form that is easy to refactor at random.
type program struct {
	random *rand.Rand
	funcs  []*function
	names  int
	log    []string // what was done to it
}

// A function has statements, or is a helper that returns a fresh ID.
type function struct {
	name, dir, file string
	body            []step
	returnsID       bool
}

// A step is one statement, or two.
type step struct {
	kind   stepKind
	name   string    // of its variable, route or message
	callee *function // of a call, or of a mint that was extracted
}

type stepKind int

const (
	mints  stepKind = iota // a finding of noinlineuuid/mint
	routes                 // a finding of publicid/route
	logs
	fixed // a mint that was fixed
	works // a call that shows what its function is about
	calls
)

var dirs = []string{"shop/cart", "shop/order", "mail/send", "jobs"}

func newProgram(seed uint64) *program {
	p := &program{random: rand.New(rand.NewPCG(seed, 0))}
	for range 3 + p.random.IntN(5) {
		f := p.newFunction(pick(p, dirs))
		for range 1 + p.random.IntN(5) {
			f.body = append(f.body, step{kind: stepKind(p.random.IntN(3)), name: p.name("item")})
		}
		f.body = append(f.body, step{kind: works, name: strings.ToLower(f.name)})
		if callee := pick(p, p.funcs); callee != f {
			f.body = append(f.body, step{kind: calls, callee: callee})
			if p.hasCycle() {
				f.body = f.body[:len(f.body)-1]
			}
		}
	}
	return p
}

func pick[T any](p *program, list []T) T { return list[p.random.IntN(len(list))] }

func (p *program) name(stem string) string {
	p.names++
	return fmt.Sprint(stem, p.names)
}

func (p *program) newFunction(dir string) *function {
	f := &function{name: p.name("Do"), dir: dir, file: pick(p, []string{"a.go", "b.go"})}
	p.funcs = append(p.funcs, f)
	return f
}

// hasCycle reports whether the packages import each other in a ring.
func (p *program) hasCycle() bool {
	imports := map[string][]string{}
	for _, f := range p.funcs {
		for _, s := range f.body {
			if s.callee != nil && s.callee.dir != f.dir {
				imports[f.dir] = append(imports[f.dir], s.callee.dir)
			}
		}
	}
	var deeper func(dir string, depth int) bool
	deeper = func(dir string, depth int) bool {
		return depth > len(imports) || slices.ContainsFunc(imports[dir], func(next string) bool { return deeper(next, depth+1) })
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(imports)), func(dir string) bool { return deeper(dir, 0) })
}

// refactor makes one change that adds no violation.
func (p *program) refactor() {
	for {
		funcs, saved := slices.Clone(p.funcs), map[*function]function{}
		for _, f := range funcs {
			was := *f
			was.body = slices.Clone(f.body)
			saved[f] = was
		}
		f := pick(p, p.funcs)
		did := pick(p, []func(*function) string{p.rename, p.move, p.movePackage, p.extract, p.extractMint, p.inline, p.split, p.merge})(f)
		if did != "" && !p.hasCycle() {
			p.log = append(p.log, saved[f].name+": "+did)
			return
		}
		p.funcs = funcs
		for f, was := range saved {
			*f = was
		}
	}
}

func (p *program) rename(f *function) string {
	f.name = p.name("Renamed")
	return "rename to " + f.name
}

// edit adds a statement that is no violation.
func (p *program) edit(f *function) string {
	if f.returnsID {
		return ""
	}
	f.body = slices.Insert(f.body, p.random.IntN(len(f.body)+1), step{kind: pick(p, []stepKind{logs, fixed}), name: p.name("clean")})
	return "edit"
}

func (p *program) move(f *function) string {
	f.dir, f.file = pick(p, dirs), pick(p, []string{"a.go", "b.go", "c.go"})
	return "move to " + f.dir
}

func (p *program) movePackage(f *function) string {
	from, to := f.dir, path.Join(pick(p, []string{"shop", "mail", "lib"}), p.name("pkg"))
	for _, other := range p.funcs {
		if other.dir == from {
			other.dir = to
		}
	}
	return "move its package to " + to
}

func (p *program) extract(f *function) string {
	if len(f.body) == 0 {
		return ""
	}
	from := p.random.IntN(len(f.body))
	to := from + 1 + p.random.IntN(len(f.body)-from)
	helper := p.newFunction(pick(p, []string{f.dir, pick(p, dirs)}))
	helper.body = slices.Clone(f.body[from:to])
	f.body = slices.Replace(f.body, from, to, step{kind: calls, callee: helper})
	return "extract " + helper.name
}

func (p *program) extractMint(f *function) string {
	i := slices.IndexFunc(f.body, func(s step) bool { return s.kind == mints && s.callee == nil })
	if i < 0 {
		return ""
	}
	f.body[i].callee = p.newFunction(f.dir)
	f.body[i].callee.returnsID = true
	return "extract its mint into " + f.body[i].callee.name
}

// inline takes a function that has one call, since a second copy would be a violation more.
func (p *program) inline(f *function) string {
	callers := p.callers(f)
	if len(callers) != 1 || callers[0] == f {
		return ""
	}
	caller := callers[0]
	if i := slices.IndexFunc(caller.body, func(s step) bool { return s.callee == f }); f.returnsID {
		caller.body[i].callee = nil
	} else {
		caller.body = slices.Replace(caller.body, i, i+1, f.body...)
	}
	p.remove(f)
	return "inline into " + caller.name
}

// split gives the end of a function to a new one, which its callers then call too.
func (p *program) split(f *function) string {
	if len(f.body) < 2 {
		return ""
	}
	at, second := 1+p.random.IntN(len(f.body)-1), p.newFunction(f.dir)
	f.body, second.body = f.body[:at:at], slices.Clone(f.body[at:])
	for _, caller := range p.callers(f) {
		caller.body = append(caller.body, step{kind: calls, callee: second})
	}
	return "split off " + second.name
}

func (p *program) merge(f *function) string {
	other := pick(p, p.funcs)
	if other == f || f.returnsID || other.returnsID || slices.Contains(p.callers(f), other) {
		return ""
	}
	f.body = append(f.body, other.body...)
	p.remove(other)
	return "merge " + other.name + " into it"
}

// callers has a function once for each of its calls of f.
func (p *program) callers(f *function) (list []*function) {
	for _, caller := range p.funcs {
		for _, s := range caller.body {
			if s.callee == f {
				list = append(list, caller)
			}
		}
	}
	return list
}

func (p *program) remove(f *function) {
	p.funcs = slices.DeleteFunc(p.funcs, func(other *function) bool { return other == f })
	for _, caller := range p.funcs {
		caller.body = slices.DeleteFunc(caller.body, func(s step) bool { return s.callee == f })
	}
}

// violate adds a violation, to an old function or a new one.
func (p *program) violate() {
	f := pick(p, p.funcs)
	if f.returnsID || p.random.IntN(2) == 0 {
		f = p.newFunction(f.dir)
	}
	f.body = slices.Insert(f.body, p.random.IntN(len(f.body)+1), step{kind: stepKind(p.random.IntN(2)), name: p.name("added")})
	p.log = append(p.log, f.name+": add a violation")
}

// trade fixes a mint, or deletes its function, and writes one in a new function. It reports whether there was one to fix.
func (p *program) trade() bool {
	for _, f := range p.funcs {
		if i := slices.IndexFunc(f.body, func(s step) bool { return s.kind == mints && s.callee == nil }); i >= 0 {
			f.body[i].kind = fixed
			if p.random.IntN(2) == 0 {
				p.remove(f)
			}
			added := p.newFunction(pick(p, dirs))
			added.body = []step{{kind: mints, name: p.name("added")}, {kind: logs, name: p.name("added")}}
			p.log = append(p.log, f.name+": fix it, and add a violation in "+added.name)
			return true
		}
	}
	return false
}

// swap fixes a mint, and writes another in the same function. It reports whether there was one to fix.
func (p *program) swap() bool {
	for _, f := range p.funcs {
		if i := slices.IndexFunc(f.body, func(s step) bool { return s.kind == mints && s.callee == nil }); i >= 0 {
			f.body[i].kind = fixed
			f.body = slices.Insert(f.body, p.random.IntN(len(f.body)+1), step{kind: mints, name: p.name("added")})
			p.log = append(p.log, f.name+": fix it, and add a violation beside the fix")
			return true
		}
	}
	return false
}

// imitate deletes a function that has a violation, and writes one from the same pattern about something else.
// It reports whether there was one to delete.
func (p *program) imitate() bool {
	for _, f := range p.funcs {
		if slices.ContainsFunc(f.body, func(s step) bool { return s.kind == mints && s.callee == nil }) {
			p.remove(f)
			topic, added := p.name("invoice"), p.newFunction(pick(p, []string{f.dir, pick(p, dirs)}))
			added.name = "Create" + strings.ToUpper(topic[:1]) + topic[1:]
			for _, s := range f.body {
				if s.kind == works {
					s.name = topic
				}
				if s.callee == nil {
					added.body = append(added.body, s)
				}
			}
			p.log = append(p.log, f.name+": delete it, and write "+added.name+" like it")
			return true
		}
	}
	return false
}

// files returns the text of each Go file, by path.
func (p *program) files() map[string]string {
	bodies, imports := map[string]string{}, map[string][]string{}
	for _, f := range p.funcs {
		name := path.Join(f.dir, f.file)
		call := func(callee *function) string {
			if callee.dir == f.dir {
				return callee.name + "()"
			}
			imports[name] = append(imports[name], fmt.Sprintf("import %q\n", "example.com/app/"+callee.dir))
			return path.Base(callee.dir) + "." + callee.name + "()"
		}
		bodies[name] += f.text(call)
	}
	for name, body := range bodies {
		if strings.Contains(body, "kit.") {
			imports[name] = append(imports[name], "import \"example.com/kit\"\n")
		}
		slices.Sort(imports[name])
		bodies[name] = "package " + path.Base(path.Dir(name)) + "\n\n" + strings.Join(slices.Compact(imports[name]), "") + body
	}
	return bodies
}

func (f *function) text(call func(*function) string) string {
	if f.returnsID {
		return "\nfunc " + f.name + "() string {\n\treturn kit.New()\n}\n"
	}
	text := "\nfunc " + f.name + "() {\n"
	for _, s := range f.body {
		switch {
		case s.kind == calls:
			text += "\t" + call(s.callee) + "\n"
		case s.kind == routes:
			text += fmt.Sprintf("\tkit.Route(\"/%ss/{id}\")\n", s.name)
		case s.kind == logs:
			text += fmt.Sprintf("\tprintln(%q)\n", s.name)
		case s.kind == works:
			text += fmt.Sprintf("\t_ = len(%q)\n", s.name)
		case s.kind == fixed:
			text += fmt.Sprintf("\t%sID := string(kit.ID(\"\"))\n\tprintln(%[1]sID)\n", s.name)
		case s.callee != nil:
			text += fmt.Sprintf("\t%sID := %s\n\tprintln(%[1]sID)\n", s.name, call(s.callee))
		default:
			text += fmt.Sprintf("\t%sID := kit.New()\n\tprintln(%[1]sID)\n", s.name)
		}
	}
	return text + "}\n"
}
