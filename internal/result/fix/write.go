package fix

import (
	"bytes"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/idlint/idlint/internal/base/source"
)

// Write makes all the changes or none. It makes none if any file is no longer what its change was planned for.
func Write(changes []Change) error {
	for _, change := range changes {
		now, err := source.ReadFile(source.Disk{}, change.Path)
		if err == nil && !bytes.Equal(now, change.Old) {
			err = errStale
		}
		if err != nil {
			return source.ProblemIn(change.Path, "no file is changed: %v", source.Cause(err))
		}
	}
	// An interrupt would leave half of the files written, so it is not heeded for this moment.
	held := make(chan os.Signal, 1)
	signal.Notify(held, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(held)
	for i, change := range changes {
		if err := source.Write(change.Path, change.New); err != nil {
			return errors.Join(source.ProblemIn(change.Path, "cannot write the file, so none is changed: %v", err), undo(changes[:i]))
		}
	}
	return nil
}

func undo(written []Change) error {
	var errs []error
	for _, change := range written {
		if err := source.Write(change.Path, change.Old); err != nil {
			errs = append(errs, source.ProblemIn(change.Path, "cannot take the change to this file back: %v", err))
		}
	}
	return errors.Join(errs...)
}
