package catalog

// Format is a function like fmt.Sprintf, with its format at Template and the values after it.
type Format struct{ Template Operand }

// Concat joins all its arguments with a fixed separator.
type Concat struct{ Separator string }

// FilePath takes its strings as the name of a file, or joins them into one, which is neither an ID nor a URL.
type FilePath struct{}

// JoinSlice joins the elements of argument 0 with argument 1.
type JoinSlice struct{}

// Recase gives argument 0 in one letter case.
type Recase struct{ Lower bool }

// Replace gives Arg with Old, which is None for a regular expression, replaced by New.
type Replace struct{ Arg, Old, New Operand }

// ReplacePairs gives argument 0 with the pairs replaced that its receiver was made from.
type ReplacePairs struct{}

// Digest gives a value that is as unpredictable as Arg and has none of its identity.
type Digest struct{ Arg Operand }

// Clock gives the current time.
type Clock struct{}

// Coarsen rounds its receiver, a time, to the duration in argument 0.
type Coarsen struct{}

// FormatTime spells its receiver by the layout in argument 0.
type FormatTime struct{}

// Fill overwrites Target with what it takes from Source; with Source None, with random bytes.
type Fill struct{ Target, Source Operand }

// Append adds Arg to the end of Target. With a Format role too, it adds the formatted text.
type Append struct{ Target, Arg Operand }

// SetQuery adds the key and value in arguments 0 and 1 to its receiver, a query string.
type SetQuery struct{}

// Cut is a function that looks inside the text in Arg, for Needle if that is not None.
type Cut struct {
	Op          Op
	Arg, Needle Operand
}

// An Op is a way of looking inside a string.
type Op int

const (
	Split      Op = iota + 1 // split, cut, scan or match for groups
	Slice                    // s[i:j]
	Probe                    // index, search, or test an end
	TrimPrefix               // take a given head off
	Trim                     // take something else off an end
	Unpack                   // decode as hex, base32, a number or an ID's time
	TakeSuffix               // ask a prefixed ID for the rest
)

// Compare orders arguments 0 and 1.
type Compare struct{}

// Sort orders the elements of argument 0, by the function in argument 1 if there is one.
type Sort struct{}

// Fetch makes an outbound request to the URL in Arg.
type Fetch struct{ Arg Operand }

// EncodeJSON turns Arg into JSON: into its result, or for a method into the receiver's writer.
type EncodeJSON struct{ Arg Operand }

// WriteRow writes argument 0 to a CSV file.
type WriteRow struct{}

// ParseHTML parses argument 0 as an HTML template.
type ParseHTML struct{}

// Exit never returns.
type Exit struct{}

// CheckInbound is middleware that replaces any request ID that is not well formed.
type CheckInbound struct{}

func (Format) role()       {}
func (Concat) role()       {}
func (JoinSlice) role()    {}
func (Recase) role()       {}
func (Replace) role()      {}
func (ReplacePairs) role() {}
func (FilePath) role()     {}
func (Digest) role()       {}
func (Clock) role()        {}
func (Coarsen) role()      {}
func (FormatTime) role()   {}
func (Fill) role()         {}
func (Append) role()       {}
func (SetQuery) role()     {}
func (Cut) role()          {}
func (Compare) role()      {}
func (Sort) role()         {}
func (Fetch) role()        {}
func (EncodeJSON) role()   {}
func (WriteRow) role()     {}
func (ParseHTML) role()    {}
func (Exit) role()         {}
func (CheckInbound) role() {}

// Loggers are the packages, without a major version, whose every function logs or makes a log field.
var Loggers = []string{
	"log", "log/slog", "golang.org/x/exp/slog", "go.uber.org/zap", "github.com/rs/zerolog", "github.com/rs/zerolog/log",
	"github.com/sirupsen/logrus", "github.com/go-logr/logr", "k8s.io/klog", "github.com/golang/glog",
	"github.com/hashicorp/go-hclog", "github.com/go-kit/log", "github.com/apex/log", "github.com/charmbracelet/log",
}

// DatabaseTags are the keys of the struct tags that tie a field to a column.
var DatabaseTags = []string{"db", "gorm", "bun", "sql", "pg", "xorm", "bson", "ch", "dynamodbav", "firestore", "spanner", "boil"}

// Carriers are the standard library's types that hold text which is being built, the clock, a list or a mounted router.
var Carriers = []string{
	"time.Time", "strings.Builder", "bytes.Buffer", "net/url.URL", "math/big.Int", "net/http.Handler",
	"fmt.Stringer", "io.Reader", "iter.Seq", "sort.Interface", "database/sql.NamedArg", "github.com/ssoready/prettyuuid.Format",
}
