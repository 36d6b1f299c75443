package baseline

import (
	"slices"
	"strings"
)

// marker returns the character of a git conflict marker, or 0 if the line is none.
func marker(l line) byte {
	for _, c := range []string{"<", "|", "=", ">"} {
		if strings.HasPrefix(l.text, strings.Repeat(c, 7)) {
			return c[0]
		}
	}
	return 0
}

// parseSides reads a baseline that may have conflict markers, and returns the rows of each side.
// A file without markers has one side.
func (p parser) parseSides(lines []line) ([]Rows, error) {
	if !slices.ContainsFunc(lines, func(l line) bool { return marker(l) != 0 }) {
		rows, err := p.parse(lines)
		return []Rows{rows}, err
	}
	const unpaired = "the conflict markers do not pair up; restore the file with git checkout --merge, or remove them by hand"
	follows := map[byte]string{'<': ">", '|': "<", '=': "<|", '>': "="}
	var ours, theirs []line
	state := byte('>')
	for _, l := range lines {
		if c := marker(l); c != 0 {
			if strings.IndexByte(follows[c], state) < 0 {
				return nil, p.errorf(l, unpaired)
			}
			state = c
			continue
		}
		if state == '>' || state == '<' {
			ours = append(ours, l)
		}
		if state == '>' || state == '=' {
			theirs = append(theirs, l)
		}
	}
	if state != '>' {
		return nil, p.errorf(lines[len(lines)-1], unpaired)
	}
	var sides []Rows
	for _, side := range [][]line{ours, theirs} {
		rows, err := p.parse(side)
		if err != nil {
			return nil, err
		}
		sides = append(sides, rows)
	}
	return sides, nil
}
