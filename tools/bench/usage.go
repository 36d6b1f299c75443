package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
)

// A usage is what a running process has taken.
type usage struct {
	cpu            time.Duration // with that of the children that have ended
	resident, peak int64         // bytes
}

// tick is the unit in which Linux tells times to programs.
const tick = 10 * time.Millisecond

// usageOf reads /proc, so it works only on Linux.
func usageOf(pid int) (u usage, err error) {
	stat, statErr := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	status, statusErr := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err := errors.Join(statErr, statusErr); err != nil {
		return u, err
	}
	// The times are fields 14 to 17, and the second field is a name in brackets.
	for _, field := range strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))[11:15] {
		var ticks int64
		_, scanErr := fmt.Sscan(field, &ticks)
		u.cpu, err = u.cpu+time.Duration(ticks)*tick, errors.Join(err, scanErr)
	}
	for name, size := range map[string]*int64{"VmRSS:": &u.resident, "VmHWM:": &u.peak} {
		_, rest, _ := strings.Cut(string(status), name)
		_, scanErr := fmt.Sscan(rest, size)
		*size, err = *size<<10, errors.Join(err, scanErr)
	}
	return u, err
}
