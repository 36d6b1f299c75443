package check

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/analyzers"
	"github.com/idlint/idlint/internal/host/driver/cache"
	"github.com/idlint/idlint/internal/model"
)

// facts are those that one package exports.
type facts map[factKey]analysis.Fact

type factKey struct {
	owner types.Object // nil for the package
	kind  reflect.Type
}

func (f facts) add(owner types.Object, fact analysis.Fact) {
	f[factKey{owner, reflect.TypeOf(fact)}] = fact
}

func (f facts) get(owner types.Object, into analysis.Fact) bool {
	fact, ok := f[factKey{owner, reflect.TypeOf(into)}]
	if ok {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
	}
	return ok
}

func (w *wave) factsOf(pkg *types.Package) facts {
	if t := w.taskFor(pkg); t != nil {
		return t.facts
	}
	return nil
}

// factKinds are the types of the suite's facts.
var factKinds = kindsOf(analyzers.Idlint, nil)

func kindsOf(a *analysis.Analyzer, kinds []reflect.Type) []reflect.Type {
	for _, fact := range a.FactTypes {
		if kind := reflect.TypeOf(fact); !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	for _, required := range a.Requires {
		kinds = kindsOf(required, kinds)
	}
	return kinds
}

// gob numbers types in the order that a process first encodes them. Going first makes equal facts encode alike in every run.
func init() {
	newFactWriter()
	new(cache.Lazy[model.Links]).Encode()
}

// storedFacts are facts whose owners can be found again in any loading of their package.
type storedFacts struct {
	Owners []factOwner
	Stream []byte // gob: an empty fact of each kind, and then one fact for each place
}

type factOwner struct {
	Name   string // of a top-level declaration, or packageItself
	Member int    // the index among its members
	Kind   int    // the index in factKinds
}

type factWriter struct {
	owners  []factOwner
	stream  bytes.Buffer
	encoder *gob.Encoder
}

func newFactWriter() *factWriter {
	w := &factWriter{}
	w.encoder = gob.NewEncoder(&w.stream)
	for _, kind := range factKinds {
		w.encode(reflect.New(kind.Elem()).Interface()) // gob describes a type with its first value
	}
	return w
}

// encode returns the bytes that it added to the stream.
func (w *factWriter) encode(fact any) []byte {
	start := w.stream.Len()
	if err := w.encoder.Encode(fact); err != nil {
		panic(err) // go/analysis demands that facts can be encoded
	}
	return w.stream.Bytes()[start:]
}

// write stores the facts of an owner, and appends them to text.
func (w *factWriter) write(text []byte, from facts, owner types.Object, place factOwner) []byte {
	for i, kind := range factKinds {
		if fact, ok := from[factKey{owner, kind}]; ok {
			place.Kind = i
			w.owners = append(w.owners, place)
			text = append(fmt.Appendf(text, "fact %v", place), w.encode(fact)...)
		}
	}
	return text
}

// restore gives the facts back to those of their owners that pkg declares.
func (s storedFacts) restore(pkg *types.Package) facts {
	decoder := gob.NewDecoder(bytes.NewReader(s.Stream))
	decode := func(into any) {
		if err := decoder.Decode(into); err != nil {
			panic(err) // this program wrote the stream, and the store vouches for it
		}
	}
	for range factKinds {
		decode(nil)
	}
	restored, members := facts{}, map[string][]types.Object{packageItself: {nil}}
	for _, place := range s.Owners {
		if obj := pkg.Scope().Lookup(place.Name); obj != nil && members[place.Name] == nil {
			members[place.Name] = exportOf(obj).members
		}
		if members[place.Name] == nil {
			decode(nil)
			continue
		}
		fact := reflect.New(factKinds[place.Kind].Elem()).Interface().(analysis.Fact)
		decode(fact)
		restored.add(members[place.Name][place.Member], fact)
	}
	return restored
}
