package publicid

import (
	"strings"
	"testing"

	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
)

// pages maps templates to the subjects of their exposures.
var pages = map[string]string{
	`<a href="/o/{{.ID}}/{{.LineID}}">{{.Order.ID}}</a>`:        "href .ID, .Order.ID",
	`<button FormAction=/o/{{$.ID}}>`:                           "formaction $.ID",
	`<a href="{{route "order" .ID}}">`:                          "href .ID",
	`<a href="{{printf "/admin/%s" .ID}}">`:                     "",
	`<a title="a > b" href="/o/{{.ID.String}}">`:                "href .ID.String",
	`<a {{if .On}}href="/o/{{.ID}}"{{end}}>`:                    "href .ID",
	`{{if .OwnerID}}yes{{else}}{{.UserID}}{{end}}`:              ".UserID",
	`{{define "a"}}{{.ID}}{{end}}{{define "b"}}{{.Id}}{{end}}`:  ".ID, .Id",
	`{{$id := .ID}}é{{$id | printf "%s"}}`:                      "$id",
	`{{index .Names .ID}} {{nameOf .ID}} {{template "x" .ID}}`:  "",
	`<script>f({{.ID}})</script><style>#a{{.ID}}{}</style>`:     "",
	`<p id="{{.ID}}" data-src="/{{.ID}}">{{/* {{.ID}} */}}</p>`: "",
}

func TestFindExposures(t *testing.T) {
	for text, want := range pages {
		found, err := findExposures(&policy.Policy{}, text, standard)
		var subjects []string
		for _, e := range found {
			subjects = append(subjects, e.subject())
			if at := text[e.offset : e.offset+e.length]; at != e.field {
				t.Errorf("%s: %s is placed at %q", text, e.field, at)
			}
		}
		if got := strings.Join(subjects, ", "); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
	if _, err := findExposures(&policy.Policy{}, "{{if .ID}}", standard); err == nil {
		t.Error("an unclosed if was accepted")
	}
}

// reaches maps templates with one directive to the lines that it covers.
var reaches = map[string][2]int{
	"<p>{{/* idlint:ignore publicid why */}}\n<p>\n":                   {1, 1},
	"{{/* idlint:ignore publicid why */}}\r\n\r\n<p>\r\n<p>":           {1, 3},
	"\n\t{{- /* idlint:ignore publicid why */ -}}\n<a\nhref=x>\n<p>\n": {2, 4},
	"{{/* idlint:ignore publicid\nwhy */}}\n<p>\n<p>":                  {1, 3},
	"{{/* a note */}}\n{{/* idlint:ignore publicid why */}}":           {2, 2},
}

func TestTemplateDirectives(t *testing.T) {
	for text, want := range reaches {
		list := (templateFile{"a.html", text, standard, source.Locator([]byte(text))}).directives()
		if len(list) != 1 || [2]int{list[0].From, list[0].To} != want {
			t.Errorf("%q: got %+v, want one directive over lines %v", text, list, want)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	for text := range pages {
		f.Add(text)
	}
	for text := range reaches {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, _ := findExposures(&policy.Policy{}, text, standard)
		for _, e := range found {
			if !strings.HasPrefix(text[e.offset:], e.field) {
				t.Errorf("%q has no %s at %d", text, e.field, e.offset)
			}
		}
		for _, d := range (templateFile{"a.html", text, standard, source.Locator([]byte(text))}).directives() {
			if d.From > d.Line || d.To < d.Line {
				t.Errorf("%q: the directive on line %d covers %d to %d", text, d.Line, d.From, d.To)
			}
		}
	})
}
