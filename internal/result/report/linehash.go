package report

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// The parameters of the hash by which GitHub's code scanning knows a line.
const (
	hashedUnits = 100
	hashBase    = 37
	endOfFile   = 0xffff
)

// lineHashes returns the primaryLocationLineHash of each line of a text. It must be the value that GitHub's upload action
// works out, which warns of any other: a polynomial over the 100 UTF-16 units from the line's start, without spaces and
// tabs, and then the number of the line among those with that hash.
func lineHashes(text string) []string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(text)
	units := append(utf16.Encode([]rune(text)), endOfFile)
	padded := append(units, make([]uint16, hashedUnits)...)
	var hashes []string
	seen := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+hashedUnits] {
			hash = hash*hashBase + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}

// hashAt returns the hash of a line, or "" if the file has gone or shrunk since it was checked.
func (s *sourceLines) hashAt(path string, line int) string {
	s.at(path, line)
	if s.hashes == nil {
		s.hashes = lineHashes(strings.Join(s.lines, "\n"))
	}
	if line < 1 || line > len(s.hashes) {
		return ""
	}
	return s.hashes[line-1]
}
