package publicid

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
	"github.com/idlint/idlint/internal/know/names"
	"github.com/idlint/idlint/internal/model/route/generated"
	"github.com/idlint/idlint/internal/model/route/spec"
	"github.com/idlint/idlint/internal/result/record"
)

// A match is where a spec declares one of a server's routes.
type match struct {
	spec      *spec.Spec
	routes    []spec.Route // none if no spec has it
	sameNames bool         // of their parameters
}

// match finds each of a server's routes in the repository's specs. A file's name or place proves nothing,
// since specs are copied, and kept for clients and for other people's APIs; so it only breaks ties.
func (s *specs) match(r record.Registration, server *generated.Server) []match {
	matches := make([]match, len(server.Routes))
	if !server.RPC {
		s.fill(matches, r, server, func(name string) bool { return !spec.IsProto(name) })
		return matches
	}
	s.fill(matches, r, server, func(name string) bool {
		return spec.IsProto(name) && (server.Source == "" || path.Base(name) == path.Base(server.Source))
	})
	if slices.ContainsFunc(matches, func(m match) bool { return m.spec == nil }) { // the rest may be in a service configuration
		s.fill(matches, r, server, func(name string) bool { return !spec.IsProto(name) })
	}
	return matches
}

// fill completes matches from the one file, of those that it is to consider, which has most of the routes that they lack.
func (s *specs) fill(matches []match, r record.Registration, server *generated.Server, consider func(string) bool) {
	directed := s.directed(append([]string{r.File}, s.Packages[r.Package]...))
	var best fit
	for _, name := range s.byLikelihood(server, consider, directed) {
		if !s.mentions(name, server, matches) {
			continue
		}
		read, _ := s.read(name) // what does not parse is no better a place than the generated file
		if read == nil || read.RPC != server.RPC {
			continue
		}
		f := fitOf(read, r.Func, server, matches)
		f.expected = directed[name] || server.Source != "" && strings.HasSuffix("/"+name, "/"+server.Source)
		if f.suffices() && f.compare(best) > 0 && !s.GitIgnores(name) {
			best = f
		}
		if best.found > 0 && best.found == best.wanted && best.named == best.wanted && (best.expected || best.spare == 0) {
			break
		}
	}
	for i, m := range best.matches {
		if m.spec != nil {
			matches[i] = m
		}
	}
}

// byLikelihood returns the candidates for a server's spec: first those that the generator was told to read,
// then those that are not excluded, and of each kind the nearest to the generated file, YAML before JSON.
func (s *specs) byLikelihood(server *generated.Server, consider func(string) bool, directed map[string]bool) []string {
	type candidate struct {
		name string
		rank [5]int
	}
	late := map[bool]int{true: 1}
	home := strings.Split(path.Dir(server.Routes[0].File), "/")
	var list []candidate
	for _, name := range s.Candidates() {
		if !consider(name) {
			continue
		}
		dir, shared := strings.Split(path.Dir(name), "/"), 0
		for shared < min(len(dir), len(home)) && dir[shared] == home[shared] {
			shared++
		}
		isSource := directed[name] || strings.HasSuffix("/"+name, "/"+server.Source)
		list = append(list, candidate{name, [...]int{late[!isSource], late[s.Excludes(name)], -shared, len(dir), late[path.Ext(name) == ".json"]}})
	}
	slices.SortStableFunc(list, func(a, b candidate) int { return slices.Compare(a.rank[:], b.rank[:]) })
	ordered := make([]string, len(list))
	for i, c := range list {
		ordered[i] = c.name
	}
	return ordered
}

// mentions reports whether a file has the text of any of the first few routes that are still unmatched, and so is worth parsing.
func (s *specs) mentions(name string, server *generated.Server, matches []match) bool {
	const samples = 16
	text, _ := s.text(name)
	if !strings.Contains(text, "paths") && !strings.Contains(text, "selector") {
		return spec.IsProto(name)
	}
	tried := 0
	for i := 0; i < len(matches) && tried < samples; i++ {
		if matches[i].spec != nil {
			continue
		}
		tried++
		segments := strings.Split(anyParameter().ReplaceAllString(server.Routes[i].Template, "/"), "/")
		if !slices.ContainsFunc(segments, func(segment string) bool { return !strings.Contains(text, strings.Trim(segment, `\`)) }) {
			return true
		}
	}
	return spec.IsProto(name) || strings.Contains(text, "$ref") && len(text) < 1<<16 // whose paths may be in another file
}

// A fit says how well a spec describes the routes of a server that are still unmatched.
type fit struct {
	matches       []match
	wanted        int
	found, named  int  // of those, the ones that it has, and has with the same parameters
	spare, own    int  // its routes that the server lacks, and all of them
	expected, rpc bool // the generator was told to read it; it is a service's, which names the service
}

// suffices tells a stale or filtered spec from another API's, which shares a path or two by chance.
func (f fit) suffices() bool {
	return f.found > 0 && (f.rpc || f.expected || f.found == f.wanted || 2*f.found >= f.wanted && 2*f.spare <= f.own)
}

func (f fit) compare(g fit) int {
	late := map[bool]int{true: 1}
	return cmp.Or(f.found-g.found, late[f.expected]-late[g.expected], f.named-g.named, g.spare-f.spare)
}

func fitOf(s *spec.Spec, function string, server *generated.Server, known []match) fit {
	service := serviceOf(function, s)
	byName, byShape := map[string][]spec.Route{}, map[string][]spec.Route{}
	f := fit{matches: make([]match, len(known)), rpc: s.RPC}
	for _, declared := range s.Routes {
		if declared.Service == service {
			name, shape := keysOf(declared.Template)
			byName[name], byShape[shape], f.own = append(byName[name], declared), append(byShape[shape], declared), f.own+1
		}
	}
	served := map[string]bool{}
	for i, op := range server.Routes {
		if known[i].spec != nil {
			continue
		}
		f.wanted++
		name, shape := keysOf(op.Template)
		m := match{s, withMethod(byName[name], op.Method), true}
		if len(m.routes) == 0 {
			m = match{s, withMethod(byShape[shape], op.Method), false}
		} else {
			f.named++
		}
		for _, declared := range m.routes {
			f.matches[i], served[declared.Template] = m, true
		}
		f.found += min(len(m.routes), 1)
	}
	for _, declared := range s.Routes {
		if declared.Service == service && !served[declared.Template] {
			f.spare++
		}
	}
	return f
}

// serviceOf returns the service of a spec that a function such as RegisterOrdersHandler is for, or "".
func serviceOf(function string, s *spec.Spec) (service string) {
	for _, declared := range s.Routes {
		if len(declared.Service) > len(service) && strings.HasPrefix(names.Key(function), "register"+names.Key(declared.Service)) {
			service = declared.Service
		}
	}
	return service
}

func withMethod(routes []spec.Route, method string) []spec.Route {
	return slices.DeleteFunc(slices.Clone(routes), func(r spec.Route) bool {
		return method != "" && r.Methods != nil && !slices.Contains(r.Methods, method)
	})
}

var (
	anyParameter = lazy.Regexp(`\{[^}]*\}|/:[\w-]+`)
	anchors      = strings.NewReplacer("{$}", "", `\`, "", "[^/]+", "*", ".*", "*")
)

// keysOf returns what a template keeps when a generator rewrites it for a router: with the words of its parameters, and without.
func keysOf(template string) (name, shape string) {
	template = anchors.Replace(template)
	segments := strings.Split(template, "/")
	for i, segment := range segments {
		segments[i] = names.Key(segment)
	}
	shape = anyParameter().ReplaceAllStringFunc(template, func(parameter string) string {
		if parameter[0] == '/' {
			return "/{}"
		}
		return "{}"
	})
	return strings.Join(segments, "/"), shape
}
