package catalog

// A Syntax is the way that a router writes templates.
type Syntax int

const (
	Braces  Syntax = 1 << iota // /orders/{id}
	Colons                     // /orders/:id
	Hyphens                    // a hyphen ends the name after a colon: /photos/:id-small
	AnyName                    // all that stands between braces is the name, as in OpenAPI
	Glued                      // no slash is put between a prefix and what follows it: "/api" and "v1" give /apiv1
	NoPath                     // the template is matched against the host or the query
	// Guessed says that the function is known only by its name and signature, and
	// Doubtful that its type has too few such methods to be a router for certain.
	Guessed
	Doubtful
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
	// Nests says that the path is a prefix: of the result, of the routes that
	// a function argument registers, and of any registration among the other arguments.
	Nests bool
	// Mounts says that a router of the same library among the arguments lies under the path.
	// Any other router that a route is given as its handler sees the request's whole path.
	Mounts bool
	// InPlace says that the receiver itself takes the prefix, or with no receiver the [Scope] around the call.
	InPlace bool
	// Endpoint says that a call which Nests is mostly a route, too.
	Endpoint bool
}

// IsGroup reports whether the template is only a prefix of other routes.
func (r Route) IsGroup() bool { return (r.Nests || r.Mounts || r.InPlace) && !r.Endpoint }

// Configured is a function that makes a router, whose prefix is that of any option among its arguments which Nests.
type Configured struct{}

// StripPrefix gives a handler that cuts its first argument from each request's path, and passes the request to its second.
type StripPrefix struct{}

// Controllers is a router's method that registers the handlers which its arguments are, or have as methods.
// Each handler's template is in the tag of a field that its last parameter embeds.
type Controllers struct {
	Syntax     Syntax
	Field, Tag string
}

// Scope is a function of a design language, which takes a name and then a function that describes the thing so named.
type Scope int

const (
	APIScope Scope = iota
	ServiceScope
	MethodScope
)

// Refers is a function of a design language that takes the name of a [Scope]:
// of a service's parent, or of the method whose path its own children lie under.
type Refers struct{ To Scope }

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

// Headers is a method that gives the headers of one side, which are then read and written as those of [Either].
type Headers struct{ Side Side }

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
type TrustInbound struct {
	OnlyKeeps bool // it puts the ID into the context, and into no log or response
}

// LogsRequestID is middleware, or a part of one, that logs the request ID of the context.
type LogsRequestID struct{}

func (RouterType) role()    {}
func (Route) role()         {}
func (Configured) role()    {}
func (StripPrefix) role()   {}
func (Controllers) role()   {}
func (Scope) role()         {}
func (Refers) role()        {}
func (PathParam) role()     {}
func (QueryValue) role()    {}
func (Redirect) role()      {}
func (RespondJSON) role()   {}
func (GetHeader) role()     {}
func (Headers) role()       {}
func (SetHeader) role()     {}
func (Load) role()          {}
func (Store) role()         {}
func (RequestID) role()     {}
func (RequestIDKey) role()  {}
func (HeaderName) role()    {}
func (TrustInbound) role()  {}
func (LogsRequestID) role() {}

// RequestIDHeaders are the headers that hold a request ID, in lower case.
var RequestIDHeaders = []string{
	"x-request-id", "x-correlation-id", "request-id", "correlation-id", "x-amzn-requestid", "x-amz-request-id",
}

// Generator is the import path of idlint's own generator, which is a generator package under any policy.
const Generator = "github.com/idlint/idlint/ids"
