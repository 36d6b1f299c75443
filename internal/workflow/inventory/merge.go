package inventory

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/idlint/idlint/internal/base/source"
)

const (
	maxBytes = 64 << 20 // several hundred times the inventory of 600,000 lines of Go
	// A value of two bytes can take a hundred in memory. They are counted by their commas.
	maxValues = 1_000_000
	// Objects cost most to decode. They are counted by their braces.
	maxObjects = 250_000
	maxParts   = 10_000 // repositories, and services in one of them
)

const rewrite = "; write it with `idlint inventory --format json`"

// Read loads the inventory in a file, by absolute path. Its error is a [source.Problem].
func Read(file string) (*Inventory, error) {
	text, err := source.ReadText(source.Disk{}, file, maxBytes)
	if err != nil {
		return nil, source.ProblemIn(file, "cannot read the inventory: %v", err)
	}
	data := []byte(text)
	inv, offset, fault := parse(data)
	if fault == "" {
		return inv, nil
	}
	at := source.Position{File: file}
	if offset > 0 {
		at.Line = 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n"))
	}
	return nil, source.Problem{Position: at, Message: fault}
}

// parse returns an inventory, or else a fault and, if it has one, its offset.
func parse(data []byte) (inv *Inventory, offset int64, fault string) {
	if bytes.Count(data, []byte(",")) > maxValues || bytes.Count(data, []byte("{")) > maxObjects {
		return nil, 0, fmt.Sprintf("the inventory has more than %d values or %d objects; take one for each --service", maxValues, maxObjects)
	}
	inv = &Inventory{}
	err := json.Unmarshal(data, inv)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, syntax.Offset, "this is not JSON: " + syntax.Error() + rewrite
	}
	if inv.Version > Version { // decoding goes on past a field of the wrong type
		return nil, 0, fmt.Sprintf("the inventory has version %d and this idlint reads up to %d; upgrade idlint", inv.Version, Version)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, mismatch.Offset, fmt.Sprintf("this is no inventory: %s cannot be a JSON %s%s", cmp.Or(mismatch.Field, "it"), mismatch.Value, rewrite)
	}
	if err != nil || inv.Version < 1 || len(inv.Repositories)+len(inv.Errors) == 0 {
		return nil, 0, "this is no inventory: it lacks a version or repositories" + rewrite
	}
	if len(inv.Repositories) > maxParts || slices.ContainsFunc(inv.Repositories, func(r Repository) bool { return len(r.Services) > maxParts }) {
		return nil, 0, fmt.Sprintf("the inventory has more than %d repositories or services", maxParts) + rewrite
	}
	return inv, 0, ""
}

// Add merges another inventory into this one. Repositories of one name are shards, whose services are joined.
func (inv *Inventory) Add(other *Inventory) error {
	inv.Errors = append(inv.Errors, other.Errors...)
	for _, repo := range other.Repositories {
		i, found := slices.BinarySearchFunc(inv.Repositories, repo.Name, func(r Repository, name string) int { return cmp.Compare(r.Name, name) })
		if !found {
			inv.Repositories = slices.Insert(inv.Repositories, i, Repository{Name: repo.Name, Policy: repo.Policy, Missing: repo.Missing, Registry: repo.Registry})
		}
		if err := inv.Repositories[i].addShard(repo); err != nil {
			return fmt.Errorf("%w; take all shards of a repository at one commit, and give different repositories each a --name", err)
		}
	}
	return nil
}

func (r *Repository) addShard(shard Repository) error {
	if r.Policy != shard.Policy {
		return fmt.Errorf("an earlier inventory has %s under another policy", r.Name)
	}
	if shard.Date > r.Date {
		r.Commit, r.Date = shard.Commit, shard.Date
	}
	r.Shallow = r.Shallow || shard.Shallow
	for _, service := range shard.Services {
		i, found := slices.BinarySearchFunc(r.Services, service.Name, func(s Service, name string) int { return cmp.Compare(s.Name, name) })
		if !found {
			r.Services = slices.Insert(r.Services, i, service)
		} else if !reflect.DeepEqual(r.Services[i], service) {
			return fmt.Errorf("an earlier inventory differs on the service %s of %s", service.Name, r.Name)
		}
	}
	r.Missing = slices.DeleteFunc(slices.Clone(r.Missing), func(name string) bool { return !slices.Contains(shard.Missing, name) })
	return nil
}
