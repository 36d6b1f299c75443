package model

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/idlint/idlint/internal/flow"
	"github.com/idlint/idlint/internal/flow/value"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Sink is a place where a value lands that matters to some rule.
type Sink struct {
	Detail
	Value   value.Value
	Context value.Value // a second value, as the kind says
	Node    ast.Node    // the expression that gives the value
	Op      ast.Node    // the operation that uses it; Node if there is none
	// Via is the repository's own function inside which the value lands, if it does not land here.
	Via string
	// Assignment is what puts the value there, for a SlugSink that is a field.
	Assignment *flow.Assignment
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
	SlugSink                     // goes to a field named as a slug, or to a query builder that updates one
	KeepSink                     // is a slug that is stored in any field or passed to a store
	QuerySink                    // is an argument of the SQL statement in Context
	ExposeSink                   // reaches a log, a context or a response header
	CutSink                      // is looked inside, for the needle in Context
	OrderSink                    // is sorted, or ordered against Context
	ResponseSink                 // is sent to the client; its parts are Typed, or record IDs
	RowSink                      // is written to a CSV file
	TemplateSink                 // is parsed as an HTML template
	PrefixSink                   // is passed as a prefix
	JoinSink                     // is joined to the ID in Context
	RouteSink                    // is registered on the router in Context
	PanicSink                    // is given to a parser that panics
	HeadSink                     // is sliced where no CutSink reaches the callers, or is the length that the ID in Context is cut to
	sinkKinds
)

// A Detail is all that is known of a sink but its values and its place. It travels in facts.
type Detail struct {
	Kind      SinkKind
	Name      string // of the destination or the operation
	Entity    string // of an ID destination; empty if it has none
	Record    string // of an OwnID, the struct as importpath.Type
	Form      flow.Form
	Flags     Flags
	Cut       catalog.Op
	Low, High int // the bounds of a slice
	// Limit is the parameter that gives a High which is Variable, counted from 1; 0 if none does.
	Limit    int
	Position int // of a QuerySink's argument, from 1, or Variable
	Syntax   catalog.Syntax
}

// The bounds and positions that are not constant numbers.
const (
	Variable = -1
	End      = -2
)

// Flags describe the context of a sink.
type Flags uint16

const (
	OwnID       Flags = 1 << iota // the destination is the ID field of one of the repository's structs
	Message                       // that struct is named as a response, which repeats an ID rather than owning it
	Constructor                   // it is the result of a function named New<X>ID
	Logged                        // the operation is a direct argument of a log call
	Chooses                       // the test only chooses between keeping the value and replacing it
	HeadOnly                      // of the pieces that the operation gives, only the first is kept
	NoID                          // the value is named as something that is no ID, such as a column
	Minting                       // the prefix is for a new ID, not for a converted one
	Group                         // the template is a prefix of other routes, and none itself
	ForTypeID                     // a TypeID library gets the prefix
	Mapped                        // the struct of an OwnID has a database tag or names its table
	Shown                         // the piece goes only to logs, errors or the terminal, or is compared with a constant
	Masked                        // the piece is joined to the same value's tail
	SecondID                      // the destination is another ID field of a struct that has its own
	Validates                     // the cut lies in a function that only says whether text is well formed
	Implied                       // no name of a destination says that it is a secret, but a type, a setter or a cookie
)

// Is reports whether the sink has any of the flags.
func (d Detail) Is(flags Flags) bool { return d.Flags&flags != 0 }

// A SinkRule says which values matter to a kind of sink, and how the sink travels to callers.
type SinkRule struct {
	wants []value.Kind // the parts that make a sink worth keeping; nil for any
	flow.Propagation

	// The model of a kind may set any of these.

	NameTells bool                    // sinks that differ in their names are different sinks
	Matters   func(*Sink) bool        // a sink is worth keeping although it has no wanted part
	Settled   func(*Sink) bool        // whatever callers pass, nothing is to be learnt at their calls
	Also      func(*Sink) value.Value // beside its value, where a sink's inputs count
	// At a call, Argument takes the place of [Call.Value], the sink lies at the first argument that Prefers
	// accepts, and AtCall completes it or returns false to drop it. AtField completes it at a store to a field.
	Argument func(*Call, catalog.Operand) value.Value
	Prefers  func(value.Value) bool
	AtCall   func(*Sink, *Call) bool
	AtField  func(*Sink, flow.Assignment)
	// Export returns the Context that a function's importers get.
	Export func(context value.Value, fn *flow.Function) value.Value
}

func wanting(inputs flow.Inputs, kinds ...value.Kind) SinkRule {
	return SinkRule{wants: kinds, Propagation: flow.Propagation{Inputs: inputs}}
}

var sinkRules = [sinkKinds]SinkRule{
	IDSink:       wanting(flow.WholeInputs, Fresh, Entropy, ForeignID),
	SecretSink:   {wants: []value.Kind{Fresh, Entropy}, Propagation: flow.Propagation{Inputs: flow.WholeInputs}, NameTells: true},
	RequestSink:  wanting(flow.WholeInputs, Fresh),
	LinkSink:     wanting(flow.AnyInputs, RecordID, Slug),
	FetchSink:    wanting(flow.WholeInputs, RecordID, Slug),
	ColumnSink:   wanting(flow.WholeInputs, RequestID),
	SlugSink:     wanting(flow.WholeInputs, Slug),
	KeepSink:     wanting(flow.NoInputs, Slug),
	QuerySink:    wanting(flow.WholeInputs, RequestID, Slug),
	ExposeSink:   wanting(flow.EachInput, RequestID),
	CutSink:      wanting(flow.WholeInputs, RequestID, Fresh, PrefixedID),
	OrderSink:    wanting(flow.WholeInputs, RequestID),
	ResponseSink: wanting(flow.WholeInputs, Typed, RecordID),
	RowSink:      wanting(flow.WholeInputs, RecordID),
	TemplateSink: wanting(flow.WholeInputs, value.Text),
	PrefixSink:   wanting(flow.KeptInputs),
	JoinSink:     wanting(flow.KeptInputs),
	RouteSink:    wanting(flow.KeptInputs),
	HeadSink:     wanting(flow.WholeInputs, Fresh),
	PanicSink:    {wants: []value.Kind{URLValue, HeaderValue, RequestID}, Propagation: flow.Propagation{Inputs: flow.WholeInputs, Unless: value.Checked}},
}

func (r *SinkRule) matters(s *Sink) bool {
	return r.wants == nil || s.Value.Has(r.wants...) || r.Matters != nil && r.Matters(s)
}

func (r *SinkRule) also(s *Sink) value.Value {
	if r.Also == nil {
		return nil
	}
	return r.Also(s)
}

// Concerns reports whether a sink matters here, or may in a caller.
func (m *Package) Concerns(s *Sink) bool {
	rule := &m.SinkRules[s.Kind]
	return rule.matters(s) || s.Value.Has(value.Input, value.Formatted) || rule.also(s).Has(value.Input)
}

// Emit records a sink, and passes it on to the callers of each function whose inputs it holds.
func (m *Package) Emit(s Sink) {
	s.Op = cmp.Or(s.Op, s.Node)
	rule := &m.SinkRules[s.Kind]
	if s.Value.Has(value.Input) || s.Context.Has(value.Input) {
		s.Value, s.Context = WithoutMembers(s.Value), WithoutMembers(s.Context)
		m.emitArrivals(s)
	}
	if !s.Value.Has(value.Input, value.Formatted) && rule.Matters == nil && rule.wants != nil && !s.Value.Has(rule.wants...) {
		return // as most do, before anything is allocated
	}
	kept := new(s)
	if rule.matters(kept) {
		m.sinks[s.Kind] = append(m.sinks[s.Kind], kept)
	}
	if rule.Inputs != flow.NoInputs && (rule.Settled == nil || !rule.Settled(kept)) {
		m.paramSinks.Add(&rule.Propagation, ParamSink{Detail: s.Detail, Value: s.Value, Context: s.Context}, rule.also(kept))
	}
}

// EmitOperand emits a sink for one of a call's operands, if the call has it.
func (m *Package) EmitOperand(c *Call, kind SinkKind, operand catalog.Operand) {
	if e := c.Arg(operand); e != nil {
		m.Emit(Sink{Detail: Detail{Kind: kind, Name: c.Callee.Name()}, Value: c.Value(operand), Node: e, Op: c.Expr})
	}
}

// SortSinks ends the emitting of sinks, and makes [Package.Reaches] work.
func (m *Package) SortSinks() {
	for _, sinks := range m.sinks {
		slices.SortStableFunc(sinks, func(a, b *Sink) int { return m.CompareNodes(a.Node, b.Node) })
		for _, s := range sinks {
			m.noteReached(s)
		}
	}
}

func (m *Package) noteReached(s *Sink) {
	for _, shape := range s.Value {
		for _, part := range shape {
			if list := m.reached[part.Node]; part.Node != nil && (len(list) == 0 || list[len(list)-1] != s) {
				m.reached[part.Node] = append(list, s)
			}
		}
	}
}

// Sinks returns the sinks of a kind whose values could interest a rule, in source order.
func (m *Package) Sinks(kind SinkKind) []*Sink { return m.sinks[kind] }

// Reaches returns the sinks of a kind that the part made at node reaches, in source order.
func (m *Package) Reaches(node ast.Node, kind SinkKind) []*Sink {
	var sinks []*Sink
	for _, s := range m.reached[node] {
		if s.Kind == kind {
			sinks = append(sinks, s)
		}
	}
	return sinks
}
