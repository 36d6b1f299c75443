package record

import (
	"encoding/json"
	"strings"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/know/catalog"
)

// A Route is a registration or group of routes.
// In its texts, a zero byte stands for a piece that is not constant.
type Route struct {
	source.Site // of the template, be it an argument or in the row of a table
	Syntax      catalog.Syntax
	Group       bool `json:",omitzero"` // it only gives other routes a prefix
	Bound       bool `json:",omitzero"` // Site is that of a controller, which other routes share
	// Unknown is the expression that gives the template, if nothing is known of that. Default is the template that such a setting declares.
	Unknown, Default string `json:",omitzero"`
	// Before, Own and After are what a wrapper puts before the template, the template as written
	// at Site, and what a wrapper puts after it. A prefix that is an argument has several Befores.
	Before     []string
	Own, After string  `json:",omitzero"`
	Mounts     []Mount // one at least
	// IDs are the parameters that a spec describes as IDs, and Keys those that a spec or a handler shows to be none, whatever their names.
	IDs, Keys []string `json:",omitzero"`
}

// A Mount is one place where a router is served. Its paths have no method or host.
type Mount struct {
	Prefix string // what clients put before the router's templates
	// Gate is what a request's path must begin with to be handed to the router, and Inner the end of Prefix that its own groups give.
	Gate, Inner string `json:",omitzero"`
	Operators   []Sign `json:",omitzero"`
	Way         Way    `json:",omitzero"`
}

// A Way is how requests come to a mount. The link step goes it again from where another package serves its first router.
type Way struct {
	Steps []Step `json:",omitzero"`
	Last  Router `json:",omitzero"`
	// Shared are the places through which other packages can mount the first router.
	Shared []string `json:",omitzero"`
	// Spare says that the mount exists only if some package does that, since its own package serves the router in another way.
	Spare bool `json:",omitzero"`
}

// A Router is one on a way, or a group of one.
type Router struct {
	Library string `json:",omitzero"` // empty if it is not known
	Groups  string `json:",omitzero"` // their prefixes, as written
}

// A Step hands the requests below a prefix from one router to the next.
type Step struct {
	From   Router `json:",omitzero"`
	Prefix string
	Syntax catalog.Syntax `json:",omitzero"`
	By     string         `json:",omitzero"` // the library whose function takes the step
	Cuts   bool           `json:",omitzero"` // it cuts the prefix from their paths, and lets all through
	Mounts bool           `json:",omitzero"` // it tells routers of its library to match only the rest
}

// A Handover says where one package serves the routers of a shared place: a parameter, a result, a field or a variable.
type Handover struct {
	Place  string
	Mounts []Mount // one at least
}

// A Routing is what one package gives to the linking of mounts.
type Routing struct {
	Routes    []Route    `json:",omitzero"` // all of the package's, if other packages can mount any
	Handovers []Handover `json:",omitzero"`
}

// A Sign is a name in the code which says that a router is for those who run the service.
type Sign struct {
	Name string // tells it from the package's other signs
	Word string // the word that says so, unless the router's paths have it too; empty if they cannot explain it
}

// A Registration is a place where hand-written code names a function that, if it is generated, makes a server.
type Registration struct {
	source.Site
	Package, Func string
	Mounts        []Mount // one at least; a base URL is part of each Prefix
}

// Encode returns the registration as a package's record holds it.
func (r Registration) Encode() string {
	text, _ := json.Marshal(r) // of strings and numbers
	return r.Package + " " + string(text)
}

// RegisteredPackage returns the Package of an encoded registration, which is all that an unchanged run needs of it.
func RegisteredPackage(text string) string { return text[:strings.IndexByte(text, ' ')] }

// DecodeRegistration is the reverse of [Registration.Encode].
func DecodeRegistration(text string) (r Registration, err error) {
	err = json.Unmarshal([]byte(text[len(RegisteredPackage(text)):]), &r)
	return r, err
}
