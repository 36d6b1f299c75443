package ratchet_test

import (
	"errors"
	"os"
	"testing"
)

// TestMain keeps the user's settings from git.
func TestMain(m *testing.M) {
	if err := errors.Join(os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull), os.Setenv("GIT_CONFIG_NOSYSTEM", "1")); err != nil {
		panic(err)
	}
	m.Run()
}
