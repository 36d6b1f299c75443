package syntax

import "go/types"

// Config returns the settings under which idlint type-checks a package for an architecture, and which give each error to report.
// Only with bodies does it hold the code to goVersion, the one on its module's go line, if any.
func Config(importer types.Importer, arch, goVersion string, bodies bool, report func(types.Error)) *types.Config {
	config := &types.Config{
		Importer: importer, IgnoreFuncBodies: !bodies, FakeImportC: true, Sizes: types.SizesFor("gc", arch),
		Error: func(err error) { report(err.(types.Error)) },
	}
	if bodies && goVersion != "" {
		config.GoVersion = "go" + goVersion
	}
	return config
}
