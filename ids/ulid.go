package ids

import "strings"

// ULID is a time-ordered ID such as alert_01ARZ3NDEKTSV4RRFFQ69G5FAV, or a bare
// ULID if E's prefix is empty. The ULID is read in either letter case and always
// written in upper case.
type ULID[E Entity] struct{ branded[ULID[E]] }

func (ULID[E]) mint(gen Generator) (id ULID[E], err error) {
	bits, err := gen.ULID()
	if err != nil {
		return id, err
	}
	id.text, err = upperBase32.format(E{}.Prefix(), &bits)
	return id, err
}

func (ULID[E]) parse(text string) (id ULID[E], err error) {
	suffix, err := cutPrefix(text, E{}.Prefix(), separator)
	if err != nil {
		return id, err
	}
	found, err := checkBase32(suffix, 0)
	if err != nil {
		return id, err
	}
	if found&lowerCase != 0 {
		text = strings.TrimSuffix(text, suffix) + strings.ToUpper(suffix)
	}
	id.text = text
	return id, nil
}
