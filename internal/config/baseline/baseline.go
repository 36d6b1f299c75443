// Package baseline reads and writes the findings that a service at ratchet is allowed to keep.
package baseline

// FileName is the name of a baseline in its service's directory.
const FileName = ".idlint-baseline.tsv"

// A Key identifies findings without their line, so that moving code within a package changes nothing.
type Key struct {
	Package     string // directory, relative to the policy's root; a file stores it relative to itself
	Declaration string
	Rule        string
	Subject     string
}

// Rows are one service's allowances.
type Rows map[Key]int

// Total returns how many findings the rows allow.
func (rows Rows) Total() (sum int) {
	for _, count := range rows {
		sum += count
	}
	return sum
}

// A Set holds the baselines of a policy's services. Nothing changes it after loading.
type Set struct {
	Services map[string]Rows // by service name
	Digest   string          // changes whenever a row does
}
