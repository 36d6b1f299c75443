package baseline

import (
	"maps"
	"strings"
)

// marker returns the character of a git conflict marker, or 0 if the line is none.
func marker(l line) byte {
	if c := l.text[:1]; strings.Contains("<|=>", c) && strings.HasPrefix(l.text, strings.Repeat(c, 7)) {
		return c[0]
	}
	return 0
}

func (l line) isMarker() bool { return marker(l) != 0 }

// resolve merges the two sides of a baseline that has conflict markers.
func (p parser) resolve(lines []line) (rows, disputed Rows, err error) {
	const unpaired = "the conflict markers do not pair up; restore the file with git checkout --merge, or remove them by hand"
	follows := map[byte]string{'<': ">", '|': "<", '=': "<|", '>': "="}
	var ours, theirs []line
	state := byte('>')
	for _, l := range lines {
		if c := marker(l); c != 0 {
			if strings.IndexByte(follows[c], state) < 0 {
				return nil, nil, p.errorf(l, unpaired)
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
		return nil, nil, p.errorf(lines[len(lines)-1], unpaired)
	}
	if rows, err = p.parse(ours); err != nil {
		return nil, nil, err
	}
	others, err := p.parse(theirs)
	disputed = maps.Clone(rows)
	for key, count := range others {
		if own, both := rows[key]; both {
			rows[key] = min(own, count)
			delete(disputed, key)
		} else {
			rows[key], disputed[key] = count, count
		}
	}
	return rows, disputed, err
}
