package ratchet

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/idlint/idlint/internal/base/display"
	"github.com/idlint/idlint/internal/base/source"
	"github.com/idlint/idlint/internal/config/policy"
	"github.com/idlint/idlint/internal/config/yamledit"
)

// ErrNoPolicy is the error of a command that must edit the policy, in a repository without one.
var ErrNoPolicy = errors.New("this repository has no policy; run idlint init to write one")

// editPolicy changes a policy's text in memory, makes sure that the result loads, and returns the function that writes it.
// If that fails, it tells the user what to do by hand.
func editPolicy(p *policy.Policy, byHand string, change func([]byte) ([]byte, error)) (write func() error, err error) {
	if p.File == "" {
		return nil, ErrNoPolicy
	}
	file := p.Inputs[0] // with links resolved
	if !source.Inside(file, p.Root) {
		return nil, source.ProblemIn(p.File, "the policy is a link that leads out of its directory, where idlint does not write; make it a file that extends the other")
	}
	content, err := source.ReadFile(p.Files, file)
	if err != nil {
		return nil, err
	}
	content, err = change(content)
	if err == nil {
		_, err = policy.LoadFrom(source.NewOverlay(map[string][]byte{file: content}), p.Root, filepath.Base(p.File))
	}
	if err != nil {
		return nil, source.ProblemIn(p.File, "cannot edit the policy: %v; %s", err, byHand)
	}
	return func() error { return source.Write(file, content) }, nil
}

// A levelChange gives a rule another level in one service.
type levelChange struct {
	service *policy.Service
	rule    string
	level   policy.Level
}

// setLevels edits each service's own entries; or the top-level ones, in a policy that has no services.
func setLevels(p *policy.Policy, changes []levelChange) (write func() error, err error) {
	var names []string
	var settings []yamledit.Setting
	for _, c := range changes {
		keys := []string{"rules", c.rule}
		if c.service.Declared || len(p.Services) > 1 {
			keys = []string{"services", c.service.Name, "rules", c.rule}
		}
		names, settings = append(names, c.service.Name), append(settings, yamledit.Setting{Path: keys, Value: c.level.String()})
	}
	byHand := fmt.Sprintf("write the rules of the service %s out as a plain map, and try again", display.Some(slices.Compact(names), 3))
	return editPolicy(p, byHand, func(content []byte) ([]byte, error) { return yamledit.SetAll(content, settings) })
}
