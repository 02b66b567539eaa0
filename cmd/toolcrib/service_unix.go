//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// setStreamsAside moves the packages' protocol off the standard streams, where a path such as /dev/stdout would
// corrupt it. The argument is the descriptor of the parent's own standard output, which such a path then names.
func setStreamsAside(in io.Reader, out io.Writer, args []string) (io.Reader, io.Writer, error) {
	if len(args) == 0 {
		return in, out, nil
	}
	parentsOutput, err := strconv.Atoi(args[0])
	if err != nil {
		return nil, nil, err
	}
	empty, err := os.Open(os.DevNull)
	if err != nil {
		return nil, nil, err
	}
	defer empty.Close()
	const firstFree = 3
	requests, inErr := unix.FcntlInt(uintptr(unix.Stdin), unix.F_DUPFD_CLOEXEC, firstFree)
	answers, outErr := unix.FcntlInt(uintptr(unix.Stdout), unix.F_DUPFD_CLOEXEC, firstFree)
	err = cmp.Or(inErr, outErr, unix.Dup2(int(empty.Fd()), unix.Stdin), unix.Dup2(parentsOutput, unix.Stdout))
	if err := cmp.Or(err, unix.Close(parentsOutput)); err != nil {
		return nil, nil, fmt.Errorf("moving the standard streams: %w", err)
	}
	return os.NewFile(uintptr(requests), "requests"), os.NewFile(uintptr(answers), "answers"), nil
}
