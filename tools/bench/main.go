// Bench times idlint beside golangci-lint, ast-grep and gopls, on a copy of a folder or on a generated fleet.
//
//	go run ./tools/bench [flags] FOLDER
//	go run ./tools/bench [flags] -fleet SERVICES
//
// It changes neither the folder nor the user's caches, save by downloading modules. See docs/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

type options struct {
	folder                    string
	fleet                     int
	idlint, golangci, astGrep string
	situations                []string
	runs, coldRuns            int
	edit, goCache             string
	gopls, goplsCache         string
	manyEdits                 int
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string, out io.Writer) (err error) {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "idlint-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	b := &bench{options: o, ctx: ctx, scratch: scratch, dir: filepath.Join(scratch, "code")}
	if err := b.prepare(); err != nil {
		return err
	}
	// What was measured before a failure may have taken minutes, so it is printed all the same.
	defer func() { err = errors.Join(err, b.print(out)) }()
	for _, s := range situations {
		if slices.Contains(o.situations, s.name) {
			log.Print(s.name)
			if err := s.measure(b); err != nil {
				return err
			}
		}
	}
	return nil
}

func parseOptions(args []string) (o options, err error) {
	var names []string
	for _, s := range situations {
		names = append(names, s.name)
	}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.IntVar(&o.fleet, "fleet", 0, "generate a fleet of so many `services` in place of a folder")
	flags.StringVar(&o.idlint, "idlint", "", "the `binary` to time (default: built from this module)")
	flags.StringVar(&o.golangci, "golangci-lint", onPath("golangci-lint"), "the peer's `binary`, with the plugin linked in if that is to be timed; empty for none")
	flags.StringVar(&o.astGrep, "ast-grep", onPath("ast-grep"), "the second peer's `binary`; empty for none")
	flags.StringVar(&o.gopls, "gopls", onPath("gopls"), "the language server's peer's `binary`; empty for none")
	flags.StringVar(&o.goplsCache, "goplscache", "", "a `directory` in which gopls's cache outlives this run")
	flags.IntVar(&o.manyEdits, "many-edits", 0, "over so many `edits`, the situation endurance follows the language server's memory")
	chosen := flags.String("situations", strings.Join(names, ","), "a comma-separated `list` of what to time")
	flags.IntVar(&o.runs, "runs", 5, "how many runs give each median")
	flags.IntVar(&o.coldRuns, "cold-runs", 1, "the same with every cache empty, where the peer takes minutes")
	flags.StringVar(&o.edit, "edit", "", "the `file`, relative to the folder, that gains a function (default: one of the most imported package)")
	flags.StringVar(&o.goCache, "gocache", "", "a `directory` in which the warm build cache outlives this run")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	o.folder, o.situations = flags.Arg(0), strings.Split(*chosen, ",")
	if flags.NArg() > 1 || (o.folder == "") == (o.fleet <= 0) {
		return o, errors.New("give one folder, after the flags, or else -fleet")
	}
	if o.runs < 1 || o.coldRuns < 1 {
		return o, errors.New("-runs and -cold-runs must be at least 1")
	}
	if o.edit != "" && !filepath.IsLocal(o.edit) {
		return o, errors.New("-edit must be relative to the folder, and within it")
	}
	for _, name := range o.situations {
		if !slices.Contains(names, name) {
			return o, fmt.Errorf("there is no situation %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	for _, path := range []*string{&o.idlint, &o.golangci, &o.astGrep, &o.goCache, &o.gopls, &o.goplsCache} {
		if *path != "" && err == nil {
			*path, err = filepath.Abs(*path)
		}
	}
	return o, err
}

func onPath(name string) string {
	path, _ := exec.LookPath(name) // a peer that is missing is left out
	return path
}
