package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/idlint/idlint/internal/know/catalog"
)

// A Sink is a place where a value lands that matters to some rule.
type Sink struct {
	Detail
	Value   Value
	Context Value    // a second value, as the kind says
	Node    ast.Node // the expression that gives the value
	Op      ast.Node // the operation that uses it; Node if there is none
	// Via is the repository's own function inside which the value lands, if it does not land here.
	Via string
}

// Destination names where the value lands, for a message.
func (s *Sink) Destination() string {
	name := s.Name
	if call, ok := s.Op.(*ast.CallExpr); ok && s.Form == 0 && s.Via == "" {
		name = types.ExprString(call.Fun)
	}
	switch s.Form {
	case KeyForm:
		name = "the key " + strconv.Quote(name)
	case ParameterForm:
		name = "the parameter " + name
	case ResultForm:
		name = "the result of " + name
	}
	if s.Via != "" {
		return name + " through " + s.Via
	}
	return name
}

// A SinkKind says what happens to a value.
type SinkKind uint8

const (
	IDSink       SinkKind = iota // goes to an ID destination
	SecretSink                   // goes to a destination named as a secret
	RequestSink                  // becomes a request ID, by a name or a header
	LinkSink                     // becomes a redirect, or goes to a destination named as a link
	FetchSink                    // is the URL of an outbound request
	ColumnSink                   // goes to a field with a database tag
	SlugSink                     // goes to a field named as a slug
	KeepSink                     // is a slug that is stored in any field or passed to a store
	QuerySink                    // is an argument of the SQL statement in Context
	ExposeSink                   // reaches a log, a context or a response header
	CutSink                      // is looked inside, for the needle in Context
	OrderSink                    // is sorted, or ordered against Context
	ResponseSink                 // is sent as JSON; its parts are Typed
	RowSink                      // is written to a CSV file
	TemplateSink                 // is parsed as an HTML template
	prefixSink                   // is passed as a prefix
	joinSink                     // is joined to the ID in Context
	RouteSink                    // is registered on the router in Context
	sinkKinds
)

// A Detail is all that is known of a sink but its values and its place.
type Detail struct {
	Kind      SinkKind
	Name      string // of the destination or the operation
	Entity    string // of an ID destination; empty if it has none
	Form      Form
	Flags     Flags
	Cut       catalog.Op
	Low, High int // the bounds of a slice
	// Limit is the parameter that gives a High which is Variable, counted from 1; 0 if none does.
	Limit    int
	Position int // of a QuerySink's argument, from 1, or Variable
	Syntax   catalog.Syntax
}

// A Form is the kind of thing that a destination is.
type Form uint8

const (
	VariableForm Form = iota + 1
	FieldForm
	KeyForm
	ParameterForm
	ResultForm
)

// Flags are circumstances of a sink.
type Flags uint16

const (
	OwnID       Flags = 1 << iota // the destination is the ID field of one of the repository's structs
	Message                       // that struct is named as a response, which repeats an ID rather than owning it
	Constructor                   // it is the result of a function named New<X>ID
	Logged                        // the operation is a direct argument of a log call
	Chooses                       // the test only chooses between keeping the value and replacing it
	HeadOnly                      // of the pieces that the operation gives, only the first is kept
	NoID                          // the value is named as something that is no ID, such as a column
	Existing                      // the field's struct was received or fetched, and has a value there
	minting                       // the prefix is for a new ID, not for a converted one
	typeID                        // a TypeID library gets the prefix
)

// Is reports whether the sink has any of the flags.
func (d Detail) Is(flags Flags) bool { return d.Flags&flags != 0 }

// A sinkRule says which values matter to a kind of sink.
type sinkRule struct {
	wants []Kind // the parts that make a sink worth keeping
	// leads says which inputs make it a lead: none, those that are the whole value, or any.
	leads leadRule
}

type leadRule uint8

const (
	noInputs leadRule = iota
	wholeInputs
	anyInputs
	keptInputs // any, and also those that a callee keeps in a field
)

var sinkRules = [sinkKinds]sinkRule{
	IDSink:       {[]Kind{Fresh, Entropy, ForeignID}, wholeInputs},
	SecretSink:   {[]Kind{Fresh}, wholeInputs},
	RequestSink:  {[]Kind{Fresh}, wholeInputs},
	LinkSink:     {[]Kind{RecordID, Slug}, anyInputs},
	FetchSink:    {[]Kind{RecordID, Slug}, wholeInputs},
	ColumnSink:   {[]Kind{RequestID}, wholeInputs},
	SlugSink:     {[]Kind{Slug}, wholeInputs},
	KeepSink:     {[]Kind{Slug}, noInputs},
	QuerySink:    {[]Kind{RequestID, Slug}, wholeInputs},
	ExposeSink:   {[]Kind{RequestID}, wholeInputs},
	CutSink:      {[]Kind{RequestID, Fresh, PrefixedID}, wholeInputs},
	OrderSink:    {[]Kind{RequestID}, wholeInputs},
	ResponseSink: {[]Kind{Typed}, wholeInputs},
	RowSink:      {[]Kind{RecordID}, wholeInputs},
	TemplateSink: {[]Kind{Text}, wholeInputs},
	prefixSink:   {nil, keptInputs},
	joinSink:     {nil, keptInputs},
	RouteSink:    {[]Kind{Text}, keptInputs},
}

func (s *Sink) matters() bool {
	wants := sinkRules[s.Kind].wants
	// These two are about any value: an ID by the method that was called, or by the prefix that was taken off.
	return wants == nil || s.Value.has(wants...) || s.Cut == catalog.TakeSuffix || s.TakesHead() && s.Context.has(Text)
}

// emit records a sink. The parent is the lead that it is an instance of, if any.
func (t *tracer) emit(s Sink, parent *lead) {
	if s.Op == nil {
		s.Op = s.Node
	}
	if s.matters() {
		kept := s
		t.sinks[s.Kind] = append(t.sinks[s.Kind], &kept)
	}
	t.addLeads(&s, parent)
}

// findSinks visits all that the index holds, then follows the leads that this gives.
func (t *tracer) findSinks() {
	for _, a := range t.assignments {
		t.assignmentSinks(a)
	}
	for _, cur := range t.operators {
		t.operatorSinks(cur)
	}
	for _, c := range t.callList {
		if c.callee != nil {
			t.callSinks(c)
		}
	}
	t.followLeads()
	t.keepSinks()
	for kind := range sinkKinds {
		slices.SortStableFunc(t.sinks[kind], t.compareSinks)
		for _, s := range t.sinks[kind] {
			t.noteReached(s)
		}
	}
}

// compareSinks orders by file name and offset, since the order of positions across files differs by host.
func (t *tracer) compareSinks(a, b *Sink) int { return t.compareNodes(a.Node, b.Node) }

func (t *tracer) compareNodes(a, b ast.Node) int {
	return cmp.Or(cmp.Compare(t.scope.FileAt(a.Pos()).Path, t.scope.FileAt(b.Pos()).Path), cmp.Compare(a.Pos(), b.Pos()))
}

func (t *tracer) noteReached(s *Sink) {
	for _, shape := range s.Value {
		for _, part := range shape {
			if list := t.reached[part.node]; part.node != nil && (len(list) == 0 || list[len(list)-1] != s) {
				t.reached[part.node] = append(list, s)
			}
		}
	}
}
