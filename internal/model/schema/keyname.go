package schema

import (
	"slices"
	"strconv"
	"strings"
)

// maxName is the length in bytes at which PostgreSQL cuts a name.
const maxName = 63

// keyName gives the form in which the names of keys compare.
func keyName(name string) string { return fold(name[:min(len(name), maxName)]) }

// objectName joins a name as PostgreSQL does for what a table implies. It shortens the longer of table and columns until all fits.
func objectName(table, columns, label string) string {
	room := maxName - len(label) - 1
	if columns != "" {
		room--
	}
	for len(table)+len(columns) > room {
		if len(table) > len(columns) {
			table = table[:len(table)-1]
		} else {
			columns = columns[:len(columns)-1]
		}
	}
	return fold(strings.Join(slices.DeleteFunc([]string{table, columns, label}, func(part string) bool { return part == "" }), "_"))
}

// implicitNames returns the names that PostgreSQL and MySQL give to a key that has none.
func (s *Schema) implicitNames(t *Table, k *key) []string {
	if k.kind == primaryKey || len(k.columns) == 0 {
		return []string{s.freeName(t, "", "pkey"), "primary"}
	}
	var names []string
	for _, c := range k.columns {
		names = append(names, fold(c.Name))
	}
	columns := strings.Join(names, "_")
	switch {
	case k.index:
		return []string{s.freeName(t, columns, "idx")}
	case k.kind == uniqueKey:
		return []string{s.freeName(t, columns, "key"), names[0]}
	}
	ordinal := 1
	for _, other := range t.keys {
		if other.kind == foreignKey && len(other.names) > 1 {
			ordinal++
		}
	}
	return []string{s.freeName(t, columns, "fkey"), fold(t.Name) + "_ibfk_" + strconv.Itoa(ordinal)}
}

// maxNamesakes bounds the search for a free name.
const maxNamesakes = 100

// freeName numbers a name that is taken, as by the key of a table that was renamed: orders_pkey1.
func (s *Schema) freeName(t *Table, columns, label string) string {
	name := objectName(t.Name, columns, label)
	for n := 1; n < maxNamesakes; n++ {
		if holder := s.indexes[name]; holder == nil || holder.dropped || holder.namespace != t.namespace || holder.key(name) == nil {
			break
		}
		name = objectName(t.Name, columns, label+strconv.Itoa(n))
	}
	return name
}
