//go:build !unix

package main

import "io"

// setStreamsAside has nothing to do where no path names a standard stream.
func setStreamsAside(in io.Reader, out io.Writer, _ []string) (io.Reader, io.Writer, error) {
	return in, out, nil
}
