package main

import (
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"runtime"
	"time"
)

// editsPerRun makes up for how much more an edit's time varies than a command's.
const editsPerRun = 5

// A serving is what a language server took for its edits.
type serving struct {
	latency, cpu time.Duration // the median, and the mean
	peak         int64
	idle         time.Duration // of CPU, in idleTime
}

// servers times idlint lsp beside gopls. Both start with the caches that an earlier session has left.
func (b *bench) servers() error {
	if runtime.GOOS != "linux" {
		log.Print("lsp is left out: it reads /proc, which only Linux has")
		return nil
	}
	commands := [][]string{{b.idlint, "lsp"}}
	if b.gopls != "" {
		commands = append(commands, []string{b.gopls, "serve"})
	}
	var editors []*editor
	for _, command := range commands {
		e, err := b.startEditor(command...)
		if err == nil {
			err = e.close()
		}
		if err == nil {
			e, err = b.startEditor(command...)
		}
		if err != nil {
			return err
		}
		editors = append(editors, e)
	}
	results, err := takeTurns(editors, b.runs*editsPerRun)
	for _, e := range editors {
		err = errors.Join(err, e.close())
	}
	if err != nil {
		return err
	}
	ours, peer := results[0], results[1]
	row := func(title, format string, ours, peer float64) {
		b.served = append(b.served, []string{title, fmt.Sprintf(format, ours), cell(format, peer), cell("%.1f×", peer/ours)})
	}
	row("From an edit of `"+filepath.ToSlash(b.edit)+"` to its diagnostic", "%.1f ms", 1e3*ours.latency.Seconds(), 1e3*peer.latency.Seconds())
	row("CPU time for an edit", "%.0f ms", 1e3*ours.cpu.Seconds(), 1e3*peer.cpu.Seconds())
	row("Peak memory", "%.0f MB", float64(ours.peak)/1e6, float64(peer.peak)/1e6)
	b.served = append(b.served, []string{fmt.Sprintf("CPU time in %v of rest", idleTime), fmt.Sprintf("%d ms", ours.idle.Milliseconds()), "", ""})
	return nil
}

// takeTurns has one or two editors make so many edits each, one at a time, and then rest.
func takeTurns(editors []*editor, edits int) (results [2]serving, err error) {
	var times [2][]time.Duration
	var first, last [2]usage
	for i, e := range editors {
		if first[i], err = e.rest(); err != nil {
			return results, err
		}
	}
	for range edits {
		for i, e := range editors {
			took, editErr := e.edit()
			last[i], err = e.rest()
			if err := errors.Join(editErr, err); err != nil {
				return results, err
			}
			times[i] = append(times[i], took)
		}
	}
	time.Sleep(idleTime)
	for i, e := range editors {
		idle, err := usageOf(e.server.Process.Pid)
		if err != nil {
			return results, err
		}
		results[i] = serving{median(times[i]), (last[i].cpu - first[i].cpu) / time.Duration(edits), idle.peak, idle.cpu - last[i].cpu}
	}
	return results, nil
}

// endurance notes the memory of idlint lsp in the course of many edits.
func (b *bench) endurance() (err error) {
	if b.manyEdits == 0 {
		return nil
	}
	e, err := b.startEditor(b.idlint, "lsp")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.close()) }()
	const reports = 10
	var sum, count int64
	for i := 1; i <= b.manyEdits; i++ {
		if _, err := e.edit(); err != nil {
			return err
		}
		now, err := usageOf(e.server.Process.Pid)
		if err != nil {
			return err
		}
		sum, count = sum+now.resident, count+1
		if i%max(b.manyEdits/reports, 1) == 0 {
			title := fmt.Sprintf("`idlint lsp`, mean over edits %d to %d", i+1-int(count), i)
			b.extras, sum, count = append(b.extras, extra(title, sample{peak: sum / count})), 0, 0
		}
	}
	return nil
}
