package catalog

// A Syntax is the way that a router writes parameters.
type Syntax int

const (
	Braces Syntax = 1 << iota // /orders/{id}
	Colons                    // /orders/:id
)

// RouterType is a type whose values carry a path prefix. A method that has no Route
// role and returns a router, such as Use, keeps its receiver's prefix.
type RouterType struct{}

// Route is a function that registers a route or makes a group of them.
type Route struct {
	Syntax   Syntax
	Template Operand // None if the call adds no path
	Field    string  // if set, Template is a struct, or a slice of them, with the path in this field
	Stride   int     // if set, every Stride-th argument after Template is one too
	// Router is where the prefix so far comes from. If it is variadic, all its arguments count.
	Router Operand
	// Nests says that the path is a prefix: of the result, of the router that a function
	// argument receives, and of any router or registration among the other arguments.
	Nests bool
	// InPlace says that the receiver itself takes the prefix.
	InPlace bool
}

// PathParam reads a route parameter by name; with Key None it gives a map of them.
type PathParam struct{ Key Operand }

// QueryValue reads a value of the query string or a form.
type QueryValue struct{}

// Redirect sends the client to the URL in an argument.
type Redirect struct{ Arg Operand }

// RespondJSON writes an argument to the response as JSON.
type RespondJSON struct{ Arg Operand }

// A Side says whose header is read or written.
type Side int

const (
	Either   Side = iota // the expression that gives the header decides, as for http.Header
	Request              // the inbound request's
	Response             // the server's own response's
)

// GetHeader reads a header or gRPC metadata value. On a map type it stands for indexing.
type GetHeader struct {
	Key  Operand
	Side Side
}

// SetHeader writes a header or gRPC metadata value.
type SetHeader struct {
	Key, Value Operand
	Side       Side
}

// Load reads from a context or a per-request store.
type Load struct {
	Key        Operand
	RequestKey string // the key under which stock middleware keeps the request ID, if any
}

// Store writes to a context or a per-request store. A call that lacks Value stores nothing.
type Store struct{ Key, Value Operand }

// RequestID is a function, field or type that gives a request ID.
type RequestID struct {
	Provider bool // issued by someone else's service, so fit to be stored
}

// RequestIDKey is a constant or variable under which a context holds the request ID.
type RequestIDKey struct{}

// HeaderName is a variable whose default value is the name of a header.
type HeaderName struct{ Default string }

// TrustInbound is middleware, or an option of one, that accepts any request ID from the client.
type TrustInbound struct{}

func (RouterType) role()   {}
func (Route) role()        {}
func (PathParam) role()    {}
func (QueryValue) role()   {}
func (Redirect) role()     {}
func (RespondJSON) role()  {}
func (GetHeader) role()    {}
func (SetHeader) role()    {}
func (Load) role()         {}
func (Store) role()        {}
func (RequestID) role()    {}
func (RequestIDKey) role() {}
func (HeaderName) role()   {}
func (TrustInbound) role() {}

// RequestIDHeaders are the headers that hold a request ID, in lower case.
var RequestIDHeaders = []string{
	"x-request-id", "x-correlation-id", "request-id", "correlation-id", "x-amzn-requestid", "x-amz-request-id",
}

// Generator is the import path of idlint's own generator, which is a generator package under any policy.
const Generator = "github.com/idlint/idlint/ids"
