package orm

import (
	"strings"
	"testing"
)

func FuzzTags(f *testing.F) {
	f.Add("column:id;type:varchar(26) unique;primaryKey;index:,unique;default:f('a')")
	f.Add(`id,pk,type:numeric(1,2),default:"a,b",rel:belongs-to,join:a=b`)
	f.Add("not null pk autoincr BIGINT(20) 'id' default 0 comment('a (b') unique(s) extends('p_')")
	f.Fuzz(func(t *testing.T, tag string) {
		for _, s := range []settings{gormSettings(tag), bunSettings(tag), goPGSettings(tag), xormSettings(tag)} {
			if !strings.Contains(tag, s.columnName) || !strings.Contains(tag, s.fallback) {
				t.Errorf("%+v holds what the tag does not", s)
			}
		}
	})
}
