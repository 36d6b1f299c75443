package lsp

import (
	"context"
	"slices"

	"github.com/idlint/idlint/internal/host/lsp/protocol"
	"github.com/idlint/idlint/internal/host/lsp/workspace"
)

// actions hands out no edit that could break the code before it is verified. That takes too long for each move of the cursor,
// so it waits until the user has chosen the action or, in an editor that cannot resolve one, has asked for the list.
func (q query) actions(ctx context.Context) (any, error) {
	list := []protocol.CodeAction{}
	for _, action := range q.analysis.Actions(q.path, q.Range) {
		switch {
		case action.Verify == nil:
		case q.resolves:
			action.Edit, action.Data = nil, &q.PlaceParams
		case q.Context.TriggerKind == protocol.Automatic:
			continue
		default:
			if objection, err := q.verify(ctx, action); err != nil {
				return nil, err
			} else if objection != "" {
				continue
			}
		}
		list = append(list, action.CodeAction)
	}
	return list, nil
}

// resolve gives the chosen action its edit, or else tells the user why not. Some editors would keep an error to themselves.
func (q query) resolve(ctx context.Context) (any, error) {
	actions := q.analysis.Actions(q.path, q.Range)
	i := slices.IndexFunc(actions, func(a workspace.Action) bool {
		return a.Title == q.chosen.Title && len(q.chosen.Diagnostics) > 0 && a.Diagnostics[0].Range == q.chosen.Diagnostics[0].Range
	})
	if i < 0 || actions[i].Verify == nil {
		return nil, errModified
	}
	objection, err := q.verify(ctx, actions[i])
	if err != nil || objection == "" {
		return actions[i].CodeAction, err
	}
	return q.chosen, q.conn.Notify(ctx, "window/showMessage", protocol.MessageParams{Type: protocol.Warning, Message: "idlint: not fixed, since " + objection})
}

// verify fails if a file that the action edits has changed meanwhile, since the edit would land in the wrong place.
func (q query) verify(ctx context.Context, action workspace.Action) (objection string, err error) {
	objection, err = action.Verify(ctx, q.options, q.verifier)
	switch {
	case ctx.Err() != nil:
		return "", errCancelled
	case !q.analysis.Fits(q.rounds.current().state, action):
		return "", errModified
	case err != nil:
		return "the result cannot be checked: " + err.Error(), nil
	}
	return objection, nil
}
