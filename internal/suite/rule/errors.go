package rule

import "golang.org/x/tools/go/analysis"

// HandleErrors passes each error of root, and of all that it requires, through handle.
// It changes the analyzers, so only a host may call it, before analysis starts.
func HandleErrors(root *analysis.Analyzer, handle func(error) error) {
	all := map[*analysis.Analyzer]bool{}
	var collect func(*analysis.Analyzer)
	collect = func(a *analysis.Analyzer) {
		all[a] = true
		for _, required := range a.Requires {
			collect(required)
		}
	}
	collect(root)
	for a := range all {
		run := a.Run
		a.Run = func(pass *analysis.Pass) (any, error) {
			result, err := run(pass)
			if err != nil {
				return nil, handle(err)
			}
			return result, nil
		}
	}
}
