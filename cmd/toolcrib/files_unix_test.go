//go:build unix

package main

import (
	"context"
	"os"
	"syscall"
	"testing"
)

func TestAnInterruptWaitsForCleanup(t *testing.T) {
	cleaned := false
	err := interruptibly(t.Context(), func(ctx context.Context) error {
		defer func() { cleaned = true }()
		if err := syscall.Kill(os.Getpid(), syscall.SIGTERM); err != nil {
			return err
		}
		<-ctx.Done()
		return nil
	})
	if err == nil || err.Error() != "interrupted" || !cleaned {
		t.Errorf("got %v with cleaned = %v, want an interruption after the cleanup", err, cleaned)
	}
}
