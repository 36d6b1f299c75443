package report

import (
	"net/url"
	"strings"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/base/version"
)

// The types below are the part of SARIF 2.1.0 that GitHub's code scanning reads.

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Automation struct {
		ID string `json:"id"`
	} `json:"automationDetails,omitzero"`
	Invocations []sarifInvocation `json:"invocations"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID    string    `json:"id"`
	Short sarifText `json:"shortDescription"`
	Full  sarifText `json:"fullDescription"`
	Help  sarifText `json:"help"`
}

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	Notifications []sarifNotice `json:"toolExecutionNotifications,omitempty"`
}

type sarifNotice struct {
	Level     string          `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
}

type sarifResult struct {
	RuleID string `json:"ruleId"`
	sarifNotice
	CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
	Fingerprints sarifFingerprints `json:"partialFingerprints"`
	Properties   map[string]string `json:"properties"`
}

type sarifFingerprints struct {
	Own string `json:"idlint/v1"`
	// Line is the only one that GitHub reads. Its upload action would fill it in, but not its API.
	Line string `json:"primaryLocationLineHash,omitempty"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI  string `json:"uri"`
			Base string `json:"uriBaseId"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region,omitzero"`
	} `json:"physicalLocation"`
	Message sarifText `json:"message,omitzero"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitempty"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func writeSARIF(r *Report) string {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "idlint", Version: version.String(), Rules: []sarifRule{}}
	for _, rule := range r.Rules {
		summary := sarifText{Text: rule.Summary}
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{rule.Name, summary, summary, sarifText{rule.Doc, rule.Doc}})
	}
	if r.Service != "" {
		// The text up to the last slash is the upload's category; uploads of one category replace each other.
		run.Automation.ID = "idlint/" + r.Service + "/"
	}
	invocation := sarifInvocation{Successful: len(r.Problems) == 0}
	for _, p := range r.Problems {
		notice := sarifNotice{Level: "error", Message: sarifMessage(p.Message)}
		if p.File != "" {
			notice.Locations = r.sarifLocations(p.File, sarifRegion{StartLine: p.Line})
		}
		invocation.Notifications = append(invocation.Notifications, notice)
	}
	run.Invocations = []sarifInvocation{invocation}
	var lines sourceLines
	for i, fingerprint := range r.fingerprints() {
		f := r.Findings[i]
		// A pull request shows an alert only if all of its lines changed, so a region keeps to the first.
		start, end := lines.columns(f)
		run.Results = append(run.Results, sarifResult{
			RuleID:       f.Rule,
			sarifNotice:  sarifNotice{f.level().sarif, sarifMessage(f.Text()), r.sarifLocations(f.Path, sarifRegion{f.Line, start, f.Line, end})},
			CodeFlows:    r.sarifCodeFlows(f),
			Fingerprints: sarifFingerprints{fingerprint, lines.hashAt(f.Path, f.Line)},
			Properties:   map[string]string{"service": f.Service},
		})
	}
	return display.JSON(sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func (r *Report) sarifLocations(path string, region sarifRegion) []sarifLocation {
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: source.Relative(r.Repository, path)}).String()
	location.Physical.Artifact.Base = "%SRCROOT%"
	location.Physical.Region = region
	return []sarifLocation{location}
}

// sarifMessage escapes what a viewer would take for a placeholder, {0}, or for a link, [text](target).
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{Text: strings.NewReplacer("{", "{{", "}", "}}").Replace(text)}
}
