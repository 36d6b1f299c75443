package idflow_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/idlint/idlint/internal/corpus"
)

// A passage is one way for a value to get from one package to another, of which neither imports the other.
// Each is declared twice, with A and with B for X: one carries a request ID, and the other what travels beside it.
// A package keeps the value in its variable heldX, and # is the number of the passage.
type passage struct{ declare, put, take string }

var passages = []passage{
	{"type Box#X struct{ Text string }", "func PutX() bus.Box#X { return bus.Box#X{Text: heldX} }", "func TakeX(b bus.Box#X) { heldX = b.Text }"},
	{"type Box#X struct{ List []string }", "func PutX(b *bus.Box#X) { b.List = append(b.List, heldX) }", "func TakeX(b bus.Box#X) { heldX = b.List[0] }"},
	{"type Box#X struct{ C chan string }", "func PutX(b bus.Box#X) { b.C <- heldX }", "func TakeX(b bus.Box#X) { heldX = <-b.C }"},
	{"var Text#X string", "func PutX() { bus.Text#X = heldX }", "func TakeX() { heldX = bus.Text#X }"},
	{
		"type Box#X struct{ text string }; func New#X(s string) *Box#X { return &Box#X{s} }; func (b *Box#X) Text() string { return b.text }",
		"func PutX() *bus.Box#X { return bus.New#X(heldX) }", "func TakeX(b *bus.Box#X) { heldX = b.Text() }",
	},
	{"type Sink#X interface{ Put#X(string) }", "func PutX(s bus.Sink#X) { s.Put#X(heldX) }", "type InX struct{}; func (InX) Put#X(s string) { heldX = s }"},
	{"type Well#X interface{ Draw#X() string }", "type OutX struct{}; func (OutX) Draw#X() string { return heldX }", "func TakeX(w bus.Well#X) { heldX = w.Draw#X() }"},
}

// relay returns the packages that hand a request ID along passages to one that splits it, and whose first hands it on in line 7.
func relay(name string, path []passage) []txtar.File {
	both := func(code string, number int) string {
		code = strings.ReplaceAll(code, "#", name+strconv.Itoa(number))
		return strings.ReplaceAll(code, "X", "A") + "\n" + strings.ReplaceAll(code, "X", "B") + "\n"
	}
	bus, files := "package bus\nconst Used = 0\n", []txtar.File(nil)
	for i := range len(path) + 1 {
		code := fmt.Sprintf("package stage\nimport (\"net/http\"; \"strings\"; %q)\nvar heldA, heldB string\n", corpus.Module+"/"+name+"/bus")
		code += "var _, _, _ = http.Get, strings.Cut, bus.Used\n"
		if i == 0 {
			code += "func Read(r *http.Request) { heldA, heldB = r.Header.Get(\"X-Request-Id\"), r.UserAgent() }\n\n"
		} else {
			code += both(path[i-1].take, i-1)
		}
		if i < len(path) {
			bus, code = bus+both(path[i].declare, i), code+both(path[i].put, i)
		} else {
			code += both(`func SplitX() []string { return strings.Split(heldX, "-") }`, i)
		}
		files = append(files, txtar.File{Name: fmt.Sprintf("%s/stage%d/stage.go", name, i), Data: []byte(code)})
	}
	return append(files, txtar.File{Name: name + "/bus/bus.go", Data: []byte(bus)})
}

// A request ID is followed along any chain of shared places, and reported once, at its origin. The value beside it is not.
func TestAnyChainOfSharedPlacesIsFollowedAndNoOther(t *testing.T) {
	var files []txtar.File
	var want []string
	for seed := range 40 {
		name := fmt.Sprintf("case%02d", seed)
		files = append(files, relay(name, rapid.SliceOfN(rapid.SampledFrom(passages), 1, 5).Example(seed))...)
		want = append(want, name+"/stage0/stage.go:7 heldA")
	}
	var got []string
	for _, f := range corpus.Check(t, files) {
		_, split, _ := strings.Cut(f.Text, "strings.Split(")
		operand, _, _ := strings.Cut(split, ",")
		got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, operand))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
