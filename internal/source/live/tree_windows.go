package live

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A tree is a process and all that it starts: here, a job, which also ends if toolcrib is killed.
type tree struct{ job windows.Handle }

func startTree(cmd *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job}
	if err := t.start(cmd); err != nil {
		t.release()
		return nil, err
	}
	return t, nil
}

func (t *tree) start(cmd *exec.Cmd) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(
		t.job,
		windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)),
		uint32(unsafe.Sizeof(limits)),
	)
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	handleErr := cmd.Process.WithHandle(
		func(process uintptr) { err = windows.AssignProcessToJobObject(t.job, windows.Handle(process)) },
	)
	if handleErr != nil {
		err = handleErr
	}
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	return err
}

// Windows has no gentler way to stop a console program of another group.
func (t *tree) terminate() { t.kill() }

func (t *tree) kill() { _ = windows.TerminateJobObject(t.job, 1) }

func (t *tree) release() { _ = windows.CloseHandle(t.job) }
