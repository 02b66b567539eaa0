package live

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// findProgram searches the server's own PATH, which its config may have set.
func findProgram(spec *Spec) (string, error) {
	if info, err := os.Stat(spec.dir); spec.dir != "" && (err != nil || !info.IsDir()) {
		return "", fmt.Errorf("its working directory, %s, does not exist", spec.dir)
	}
	program := spec.command[0]
	if strings.ContainsAny(program, `/\`) {
		return program, nil
	}
	var directories []string
	for _, entry := range spec.env {
		if name, value, _ := strings.Cut(entry, "="); strings.EqualFold(name, "PATH") {
			directories = filepath.SplitList(value)
		}
	}
	for _, directory := range directories {
		if candidate := filepath.Join(directory, program); filepath.IsAbs(candidate) {
			if found, err := exec.LookPath(candidate); err == nil {
				return found, nil
			}
		}
	}
	return "", cannotRun(program, errors.New("it is not on the PATH"))
}

// cannotRun names no more than the program's first word, since a whole command line may have been given as one.
func cannotRun(program string, cause error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathErr.Err
	}
	if first, _, spaced := strings.Cut(program, " "); spaced {
		return fmt.Errorf(
			"cannot run %q: %w; if those are arguments, give each as a word of its own",
			first+" …",
			cause,
		)
	}
	return fmt.Errorf("cannot run %q: %w", program, cause)
}
