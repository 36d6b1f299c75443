package orm

import (
	"regexp"
	"strconv"
	"strings"
)

// settings are what a field's tag says, in terms common to the ORMs.
type settings struct {
	columnName, sqlType, fallback string
	size                          int
	counter                       string // the option that makes the database count, if any
	primary, unique               bool
	noCounter                     bool // gorm's implicit one is turned off
	serialized                    bool
	shapes                        bool // the tag says more than a name
	skipped                       bool
	embedded                      bool
	embeddedPrefix                string
	table                         string
	relation                      bool
	foreignKey, references        string // names of fields or columns
}

// gormTypes gives the SQL for the portable type names of gorm.
var gormTypes = map[string]string{"string": "varchar", "int": "bigint", "uint": "bigint", "bytes": "bytea"}

// gormSettings reads a tag such as "column:id;type:uuid;primaryKey".
func gormSettings(tag string) settings {
	var s settings
	for option := range strings.SplitSeq(tag, ";") {
		key, value, _ := strings.Cut(option, ":")
		value = strings.TrimSpace(value)
		on, shapes := !strings.EqualFold(value, "false"), true
		switch strings.ToLower(strings.TrimSpace(key)) {
		case "type":
			s.sqlType, s.unique = value, s.unique || strings.Contains(strings.ToLower(value), " unique")
			if sql, ok := gormTypes[strings.ToLower(value)]; ok {
				s.sqlType = sql
			}
		case "size":
			s.size, _ = strconv.Atoi(value)
		case "default":
			s.fallback = value
		case "primarykey", "primary_key":
			s.primary = on
		case "autoincrement", "auto_increment":
			s.noCounter = !on
			if on {
				s.counter = key
			}
		case "unique", "uniqueindex", "unique_index":
			s.unique = s.unique || on
		case "index":
			s.unique = s.unique || uniqueIndexOption.MatchString(value)
		case "not null", "notnull", "check", "constraint":
		default:
			shapes = false
			s.readGormMapping(key, value)
		}
		s.shapes = s.shapes || shapes
	}
	return s
}

var uniqueIndexOption = regexp.MustCompile(`(?i),\s*(class:)?unique\b`)

// readGormMapping reads the options that tie a field to a column without defining it.
func (s *settings) readGormMapping(key, value string) {
	switch strings.ToLower(strings.TrimSpace(key)) {
	case "-":
		s.skipped = true
	case "column":
		s.columnName = value
	case "serializer", "json":
		s.serialized = true
	case "embedded":
		s.embedded = true
	case "embeddedprefix":
		s.embeddedPrefix = value
	case "foreignkey":
		s.foreignKey = value
	case "references":
		s.references = value
	}
}

// bunOption matches one option of a bun tag. Commas in quotes, or in parentheses up to two deep, do not end it.
var bunOption = regexp.MustCompile(`(?:"[^"]*"|\((?:\([^()]*\)|[^()])*\)|[^,])+`)

// bunSettings reads a tag such as "id,pk,type:uuid".
func bunSettings(tag string) settings {
	s := settings{skipped: tag == "-"}
	for i, option := range bunOption.FindAllString(tag, -1) {
		key, value, hasValue := strings.Cut(option, ":")
		value = strings.Trim(value, `"`)
		if i == 0 && !hasValue && tag[0] != ',' {
			key, value = "column", strings.Trim(option, `"`)
		}
		switch key {
		case "column":
			s.columnName = value
		case "table":
			s.table = value
		case "type":
			s.sqlType = value
		case "default":
			s.fallback = value
		case "pk":
			s.primary = true
		case "autoincrement", "identity":
			s.counter = key
		case "unique":
			s.unique = true
		case "scanonly":
			s.skipped = true
		case "embed":
			s.embedded, s.embeddedPrefix = true, value
		case "rel":
			s.relation = value == "belongs-to"
		case "join":
			s.foreignKey, s.references, _ = strings.Cut(value, "=")
		}
	}
	s.shapes = s.primary || s.unique || s.sqlType != "" || s.fallback != ""
	return s
}
