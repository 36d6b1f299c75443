package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/idlint/idlint/internal/host/driver"
	"github.com/idlint/idlint/internal/result/record"
	"github.com/idlint/idlint/internal/workflow/ratchet"
)

// A variant is how a build differs from the one that the environment and the flags give.
type variant struct {
	env  map[string]string
	tags []string
}

// builds is the value of --also.
type builds []variant

func (b *builds) String() string { return "" }
func (b *builds) Type() string   { return "build" }

func (b *builds) Set(text string) error {
	v := variant{env: map[string]string{}}
	for _, setting := range strings.Fields(text) {
		switch name, value, _ := strings.Cut(setting, "="); {
		case value != "" && name == "tags":
			v.tags = append(v.tags, strings.Split(value, ",")...)
		case value != "" && slices.Contains([]string{"GOOS", "GOARCH", "CGO_ENABLED"}, name):
			v.env[name] = value
		default:
			return errors.New("a build sets GOOS, GOARCH, CGO_ENABLED or tags, as in 'GOOS=windows tags=cloud'")
		}
	}
	*b = append(*b, v)
	return nil
}

// runBuilds runs a request as it is and in each of the other builds, and joins the results.
func (a *app) runBuilds(ctx context.Context, req driver.Request, others builds) (run ratchet.Run, err error) {
	run.Request = req
	run.Result, err = a.run(ctx, req)
	if err != nil {
		return run, err
	}
	for _, v := range others {
		if len(run.Result.Errors) > 0 {
			break // the others would mostly repeat them
		}
		result, err := a.runVariant(ctx, req, v)
		if err != nil {
			return run, err
		}
		run.Join(result)
	}
	return run, nil
}

// runVariant changes the environment for the time of one run, since the go command takes its platform from there.
func (a *app) runVariant(ctx context.Context, req driver.Request, v variant) (_ *record.Run, err error) {
	for name, value := range v.env {
		old := os.Getenv(name) // to the go command, empty is unset
		defer func() { err = errors.Join(err, os.Setenv(name, old)) }()
		if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	req.Tags = slices.Concat(req.Tags, v.tags)
	return a.run(ctx, req)
}
