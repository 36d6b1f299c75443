package requestid

import (
	"context"
	"log/slog"
	"slices"
)

// LogKey is the key of the attribute that [NewLogHandler] adds.
const LogKey = "requestId"

// NewLogHandler returns a handler that passes records on to next, adding the
// request ID of their context if it has one. The attribute stays at the top
// level whatever groups the logger opens, so one query finds every line.
//
// Only logging calls that take a context, such as InfoContext, supply one.
func NewLogHandler(next slog.Handler) slog.Handler {
	return &logHandler{next: next}
}

type logHandler struct {
	next slog.Handler

	// Once a group is open, an attribute added to a record would fall inside it.
	// So ungrouped keeps next as it was before, and steps leads from there to next.
	ungrouped slog.Handler
	steps     []step
}

// A step is one call of WithGroup or WithAttrs.
type step func(slog.Handler) slog.Handler

func (h *logHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return h.next.Enabled(ctx, level)
}

func (h *logHandler) Handle(ctx context.Context, record slog.Record) error {
	id := FromContext(ctx)
	if id.IsZero() {
		return h.next.Handle(ctx, record)
	}
	attr := slog.String(LogKey, id.text)
	if h.ungrouped == nil {
		record = record.Clone()
		record.AddAttrs(attr)
		return h.next.Handle(ctx, record)
	}
	next := h.ungrouped.WithAttrs([]slog.Attr{attr})
	for _, step := range h.steps {
		next = step(next)
	}
	return next.Handle(ctx, record)
}

func (h *logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	if h.ungrouped == nil {
		return &logHandler{next: h.next.WithAttrs(attrs)}
	}
	// A handler owns the slice that it is given, and this step runs many times.
	return h.with(func(next slog.Handler) slog.Handler { return next.WithAttrs(slices.Clone(attrs)) })
}

func (h *logHandler) WithGroup(name string) slog.Handler {
	if name == "" {
		return h
	}
	return h.with(func(next slog.Handler) slog.Handler { return next.WithGroup(name) })
}

func (h *logHandler) with(s step) *logHandler {
	derived := &logHandler{next: s(h.next), ungrouped: h.ungrouped, steps: append(slices.Clip(h.steps), s)}
	if derived.ungrouped == nil {
		derived.ungrouped = h.next
	}
	return derived
}
