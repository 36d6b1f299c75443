package policy

// Limits on what a load reads, all far above real use. A policy may come from a stranger's pull request.
const (
	maxFileBytes  = 1 << 20
	maxTotalBytes = 4 << 20 // of the policies and registries together
	maxExtends    = 16

	maxDepth     = 32
	maxValues    = 200_000  // in one policy, with every alias written out
	maxTextBytes = 16 << 20 // likewise

	maxServices      = 2000
	maxRegistryFiles = 1000
	maxWords         = 100 // classes, or presets or schemes in one list: each service holds a copy
	maxPatternBytes  = 500
	// The time that a glob takes to match multiplies with each ** and each set of alternatives.
	maxGlobWildcards = 6

	// The Markdown parser pads each row to the width of its table, and takes quadratic time on long or deeply nested lines.
	maxMarkdownLines   = 20_000
	maxMarkdownLine    = 4000 // bytes in a table's row
	maxMarkdownCell    = 500  // bytes, past which a cell is prose and its markup is not read
	maxMarkdownColumns = 32
	maxMarkdownDepth   = 100 // bytes of indentation, quote marks and bullets

	// These stop a Go constant that doubles at each step, or refers to others without end.
	maxConstantBytes = 1024
	maxConstantDepth = 200
)
