package orm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/idlint/idlint/internal/base/lazy"
)

// settings are what a field's tag says, in terms common to the ORMs.
type settings struct {
	columnName, sqlType, fallback string
	size                          int
	counter                       string // the option that makes the database count, if any
	primary, unique               bool
	noCounter                     bool // gorm's implicit one is turned off
	noKey                         bool // go-pg does not take the field for the key by its name
	serialized                    bool
	shapes                        bool // the tag says more than a name
	skipped                       bool
	embedded                      bool
	embeddedPrefix                string
	table, collation              string
	relation                      bool   // the field holds other rows
	belongsTo                     bool   // and a column of this table points to them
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
			s.unique = s.unique || uniqueIndexOption().MatchString(value)
		case "not null", "notnull", "check", "constraint":
		default:
			shapes = false
			s.readGormMapping(key, value)
		}
		s.shapes = s.shapes || shapes
	}
	return s
}

var uniqueIndexOption = lazy.Regexp(`(?i),\s*(class:)?unique\b`)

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

// bunOption matches one option of a tag of bun or go-pg. Commas in quotes, or in parentheses up to two deep, do not end it.
var bunOption = lazy.Regexp(`(?:"[^"]*"|\((?:\([^()]*\)|[^()])*\)|[^,])+`)

// bunSettings reads a tag such as "id,pk,type:uuid".
func bunSettings(tag string) settings {
	s := settings{skipped: tag == "-"}
	for i, option := range bunOption().FindAllString(tag, -1) {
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
			s.relation, s.belongsTo = true, value == "belongs-to"
		case "m2m":
			s.relation = true
		case "join":
			s.foreignKey, s.references, _ = strings.Cut(value, "=")
		}
	}
	s.shapes = s.primary || s.unique || s.sqlType != "" || s.fallback != ""
	return s
}

// goPGSettings reads a tag such as "id,pk,type:uuid". It is bun's, but for relations and what numbers a key.
func goPGSettings(tag string) settings {
	s := bunSettings(tag)
	s.counter, s.belongsTo, s.sqlType = "", false, strings.Trim(s.sqlType, "'")
	for _, option := range bunOption().FindAllString(tag, -1) {
		switch key, value, _ := strings.Cut(option, ":"); key {
		case "rel":
			s.belongsTo, s.shapes = value == "has-one", true
		case "notnull", "soft_delete":
			s.shapes = true
		case "fk":
			s.relation, s.foreignKey = true, value
		case "many2many":
			s.relation = true
		case "nopk":
			s.noKey = true
		case "array", "hstore", "composite", "msgpack":
			s.serialized = true
		}
	}
	return s
}

// xormWord matches one word of an xorm tag, with its arguments. Spaces in quotes or parentheses do not end it.
var xormWord = lazy.Regexp(`(?:'[^']*'|\((?:'[^']*'|[^)])*\)|\S)+`)

var (
	xormKeywords = strings.Fields("<- -> null not notnull created updated deleted version utc local index cache nocache comment unsigned")
	xormTypes    = strings.Fields(`bit tinyint smallint mediumint int integer bigint int8 number enum set json jsonb xml char nchar
		varchar varchar2 nvarchar tinytext text ntext mediumtext longtext uuid clob sysname date datetime time timestamp timestampz
		smalldatetime year decimal numeric real float double money smallmoney binary varbinary tinyblob blob mediumblob longblob
		bytea uniqueidentifier bool boolean serial bigserial array`)
)

// xormSettings reads a tag such as "not null pk autoincr BIGINT(20) 'id'". A word that means nothing else is the column's name.
func xormSettings(tag string) settings {
	var s settings
	for words := xormWord().FindAllString(tag, -1); len(words) > 0; words = words[1:] {
		name, argument, listed := strings.Cut(strings.TrimSuffix(words[0], ")"), "(")
		name = strings.ToLower(name)
		if (name == "default" || name == "collate") && !listed && len(words) > 1 {
			argument, words = words[1], words[1:]
		}
		switch {
		case name == "-":
			s.skipped = true
		case name == "pk":
			s.primary = true
		case name == "autoincr":
			s.counter = name
		case name == "unique":
			s.unique = true
		case name == "default":
			s.fallback = argument
		case name == "collate":
			s.collation = strings.ToLower(argument)
		case name == "extends":
			s.embedded, s.embeddedPrefix = true, strings.Trim(argument, "'")
		case slices.Contains(xormTypes, name):
			s.sqlType = words[0]
		case !slices.Contains(xormKeywords, name):
			s.columnName = strings.Trim(words[0], "'")
		}
		s.shapes = s.shapes || name == "index" || name == "null" || name == "notnull" || name == "created"
	}
	s.shapes = s.shapes || s.primary || s.unique || s.sqlType != "" || s.fallback != ""
	return s
}
