// Package protocol declares the part of the Language Server Protocol, version 3.17, that idlint speaks.
// The names are the specification's.
package protocol

// A Position counts lines from 0, and characters from 0 in UTF-16 code units.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// A Range ends before End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// A Location is a range in a file.
type Location struct {
	URI   URI   `json:"uri"`
	Range Range `json:"range"`
}

// A Severity is that of a diagnostic. The first three are also the types of a message.
type Severity int

const (
	Error Severity = iota + 1
	Warning
	Information
	Hint
)

// A Diagnostic is a finding or a problem.
type Diagnostic struct {
	Range              Range                `json:"range"`
	Severity           Severity             `json:"severity"`
	Code               any                  `json:"code,omitempty"` // a string, or from other servers a number
	Source             string               `json:"source"`
	Message            string               `json:"message"`
	RelatedInformation []RelatedInformation `json:"relatedInformation,omitempty"`
}

// RelatedInformation is another place that bears on a diagnostic.
type RelatedInformation struct {
	Location Location `json:"location"`
	Message  string   `json:"message"`
}

// PublishDiagnosticsParams replace all diagnostics of a file.
type PublishDiagnosticsParams struct {
	URI         URI          `json:"uri"`
	Version     *int         `json:"version,omitempty"` // if the file is open
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// MessageParams are those of window/showMessage and window/logMessage.
type MessageParams struct {
	Type    Severity `json:"type"`
	Message string   `json:"message"`
}

// InitializeParams name the folders that the editor has open.
type InitializeParams struct {
	RootURI          URI               `json:"rootUri"`
	WorkspaceFolders []WorkspaceFolder `json:"workspaceFolders"`
	Capabilities     struct {
		TextDocument struct {
			CodeAction struct {
				ResolveSupport struct {
					Properties []string `json:"properties"` // of an action, which the editor asks for once the user has chosen it
				} `json:"resolveSupport"`
			} `json:"codeAction"`
		} `json:"textDocument"`
	} `json:"capabilities"`
}

// A WorkspaceFolder is a directory that the editor has open.
type WorkspaceFolder struct {
	URI  URI    `json:"uri"`
	Name string `json:"name"`
}

// DidChangeWorkspaceFoldersParams add and remove folders.
type DidChangeWorkspaceFoldersParams struct {
	Event struct {
		Added   []WorkspaceFolder `json:"added"`
		Removed []WorkspaceFolder `json:"removed"`
	} `json:"event"`
}

// A TextDocument names a file. Only didOpen gives all of the other fields.
type TextDocument struct {
	URI        URI    `json:"uri"`
	LanguageID string `json:"languageId,omitempty"`
	Version    int    `json:"version"`
	Text       string `json:"text"`
}

// TextDocumentParams are those of didOpen, didChange, didSave and didClose.
type TextDocumentParams struct {
	TextDocument   TextDocument    `json:"textDocument"`
	ContentChanges []ContentChange `json:"contentChanges,omitempty"`
}

// A ContentChange replaces a range, or without one the whole text.
type ContentChange struct {
	Range *Range `json:"range,omitempty"`
	Text  string `json:"text"`
}

// PlaceParams are those of hover and definition, which give a position, and of codeAction, which gives the rest.
type PlaceParams struct {
	TextDocument TextDocument `json:"textDocument"`
	Position     Position     `json:"position"`
	Range        Range        `json:"range"`
	Context      struct {
		Only        []string `json:"only,omitempty"`
		TriggerKind int      `json:"triggerKind,omitempty"`
	} `json:"context"`
}

// Automatic is the trigger kind of a request for code actions that the editor makes by itself, as the cursor moves.
const Automatic = 2

// A Hover is what the editor shows for a range.
type Hover struct {
	Contents MarkupContent `json:"contents"`
	Range    Range         `json:"range"`
}

// MarkupContent is text of the kind "markdown" or "plaintext".
type MarkupContent struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

// QuickFix is the kind of a code action that answers a diagnostic.
const QuickFix = "quickfix"

// A CodeAction is an edit that the editor offers.
type CodeAction struct {
	Title       string         `json:"title"`
	Kind        string         `json:"kind"`
	Diagnostics []Diagnostic   `json:"diagnostics"`
	IsPreferred bool           `json:"isPreferred,omitempty"`
	Edit        *WorkspaceEdit `json:"edit,omitempty"`
	// Data is set on one that has no edit until it is resolved. It asks for the action again.
	Data *PlaceParams `json:"data,omitempty"`
}

// A WorkspaceEdit has the edits of each file.
type WorkspaceEdit struct {
	Changes map[URI][]TextEdit `json:"changes"`
}

// A TextEdit replaces a range.
type TextEdit struct {
	Range   Range  `json:"range"`
	NewText string `json:"newText"`
}

// The codes of errors, beyond those of JSON-RPC.
const (
	ServerNotInitialized = -32002
	RequestCancelled     = -32800
	ContentModified      = -32801
)
