package inventory

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/gomod"
	"github.com/idlint/idlint/internal/base/lists"
)

// A member is a service as the whole fleet knows it.
type member struct {
	*Service
	Repository *Repository
	Label      string // unique in the fleet
}

// members returns every service, less the code outside all services where there is none.
func (inv *Inventory) members() []member {
	var list []member
	short := inv.shortNames()
	for i := range inv.Repositories {
		repo := &inv.Repositories[i]
		alone := len(repo.Services)+len(repo.Missing) == 1
		for j := range repo.Services {
			s := &repo.Services[j]
			if s.Name == "." && !alone && s.Files+s.Excluded+s.Tables == 0 && !slices.ContainsFunc(s.Rules, RuleState.hasFindings) {
				continue
			}
			label := inv.label(short[repo.Name], s.Name)
			if alone && s.Name == "." {
				label = short[repo.Name]
			}
			list = append(list, member{s, repo, label})
		}
	}
	slices.SortStableFunc(list, func(a, b member) int { return cmp.Compare(a.Label, b.Label) })
	return list
}

func (inv *Inventory) label(repository, service string) string {
	if service == "." {
		service = "(other code)"
	}
	if len(inv.Repositories) > 1 {
		return repository + ": " + service
	}
	return service
}

// shortNames gives each repository the last element of its name, where that tells it from the others.
func (inv *Inventory) shortNames() map[string]string {
	short, bases := map[string]string{}, map[string]int{}
	for _, repo := range inv.Repositories {
		short[repo.Name] = gomod.BaseName(repo.Name)
		bases[short[repo.Name]]++
	}
	for name, base := range short {
		if bases[base] > 1 {
			short[name] = name
		}
	}
	return short
}

func (r RuleState) hasFindings() bool { return r.Open+r.Baselined+r.Ignored > 0 }

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// A Share is how often one name occurs.
type Share struct {
	Name  string
	Count int
}

func (s Share) String() string { return fmt.Sprintf("%s (%d)", s.Name, s.Count) }

// Shares are sorted, the commonest first.
type Shares []Share

// Tally counts the names that name gives to a list's items, leaving out the empty one.
func Tally[T any](list []T, name func(T) string) Shares {
	counts := lists.Count(lists.Map(list, name))
	delete(counts, "")
	var shares Shares
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		shares = append(shares, Share{name, counts[name]})
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Count, a.Count) })
	return shares
}

// String gives "ulid (12), uuid (2)", or "-" for none.
func (shares Shares) String() string {
	return cmp.Or(strings.Join(lists.Map(shares, Share.String), ", "), "-")
}

// SeenHeadings are those of a service's name and its [Service.Seen].
var SeenHeadings = []string{"Service", "Files checked", "Excluded", "Public routes", "Internal routes", "Tables"}

// Seen returns the counts of what there was to look at. What was not counted is "?".
func (s *Service) Seen() []string {
	if s.Routes == nil {
		return []string{strconv.Itoa(s.Files), "?", "?", "?", "?"}
	}
	return lists.Map([]int{s.Files, s.Excluded, s.Routes.Public, s.Routes.Internal, s.Tables}, strconv.Itoa)
}

// Missing returns what the service has none of, although a rule that is on would look at it.
func (s *Service) Missing() string {
	var kinds []string
	for _, r := range s.Rules {
		if r.Misses != "" && !slices.Contains(kinds, "no "+r.Misses) {
			kinds = append(kinds, "no "+r.Misses)
		}
	}
	return strings.Join(kinds, ", ")
}

// Schemes counts, by scheme, the places that take a fresh ID. A generator's own minting is how it serves them, and is not counted.
func (s *Service) Schemes() Shares {
	return Tally(lists.Filter(s.Mints, func(m Mint) bool { return m.Kind != InGenerator }), func(m Mint) string { return m.Scheme })
}

// ColumnTypes counts the ID columns by type.
func (s *Service) ColumnTypes() Shares {
	return Tally(s.Columns, func(c Column) string { return c.Type })
}

// MintCount returns how many places come by an ID in one way.
func (s *Service) MintCount(kind Kind) int {
	return len(lists.Filter(s.Mints, func(m Mint) bool { return m.Kind == kind }))
}

// A Minter is the places of a service that mint with one function in one way.
type Minter struct {
	Mint
	Count int // Mint is the first of them
}

// Minters groups the service's mints: inline ones first, as they are what is left to do.
func (s *Service) Minters() []Minter {
	var list []Minter
	index := map[Mint]int{}
	for _, m := range s.Mints {
		key := Mint{Func: m.Func, Scheme: m.Scheme, Kind: m.Kind}
		if _, ok := index[key]; !ok {
			index[key], list = len(list), append(list, Minter{Mint: m})
		}
		list[index[key]].Count++
	}
	order := []Kind{Inline, ByGenerator, InGenerator}
	slices.SortStableFunc(list, func(a, b Minter) int {
		return cmp.Or(cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind)), cmp.Compare(b.Count, a.Count))
	})
	return list
}

// ShortFunc is the function's name with its package's, rather than with the whole import path.
func (m Mint) ShortFunc() string {
	dir, name := path.Split(m.Func)
	pkg, member, _ := strings.Cut(name, ".")
	return gomod.BaseName(dir+pkg) + "." + member
}
