package scope

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/baseline"
	"github.com/idlint/idlint/internal/config/policy"
)

// A Host is a go/analysis driver that gives packages one at a time: golangci-lint, go vet or a multichecker.
// It holds that driver's settings, and the policies and baselines that it has read.
type Host struct {
	Config        string // the policy file; empty to walk up from each package
	Warnings      bool   // report warnings too, although the host will fail on them
	AppliesNolint bool   // the host drops findings under //nolint itself
	// NoRelated withholds traces from a host that would make an issue of each step, which no nolint on the finding covers.
	NoRelated bool

	// loaded holds a func() (loadedSettings, error) for each policy file, or for each directory that has none.
	loaded sync.Map
}

// Analyzer gives a [*Package], which is nil for a dependency.
// The standalone driver does not run it, but supplies the result of [Of].
var Analyzer = &analysis.Analyzer{
	Name:       "idscope",
	Doc:        "find the idlint policy that governs a package",
	Run:        new(Host).run,
	ResultType: reflect.TypeFor[*Package](),
}

// Install makes [Analyzer] run under the host's settings. Call it before analysis starts.
func (h *Host) Install() { Analyzer.Run = h.run }

func (h *Host) run(pass *analysis.Pass) (any, error) {
	dir := packageDir(source.Disk{}, pass)
	if dir == "" || IsDependency(dir, pass.Pkg.Path()) {
		return (*Package)(nil), nil
	}
	pol, baselines, err := h.Settings(dir)
	if err != nil {
		return nil, err
	}
	p, err := Of(pass, pol)
	if p != nil {
		sum := sha256.Sum256([]byte(pol.Root))
		p.Host, p.Baselines, p.Repository = h, baselines, hex.EncodeToString(sum[:8])
	}
	return p, err
}

type loadedSettings struct {
	policy    *policy.Policy
	baselines *baseline.Set
}

// Settings returns the policy and baselines that govern a directory. It reads each once.
func (h *Host) Settings(dir string) (_ *policy.Policy, _ *baseline.Set, err error) {
	file := h.Config
	if file == "" {
		file, err = policy.Find(dir)
	}
	if err != nil {
		return nil, nil, err
	}
	load, _ := h.loaded.LoadOrStore(cmp.Or(file, dir), sync.OnceValues(func() (loadedSettings, error) {
		pol, err := policy.Load(source.Disk{}, dir, file)
		if err != nil {
			return loadedSettings{}, err
		}
		baselines, err := baseline.Load(pol)
		return loadedSettings{pol, baselines}, err
	}))
	settings, err := load.(func() (loadedSettings, error))()
	return settings.policy, settings.baselines, err
}
