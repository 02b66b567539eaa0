package live

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A stray is a descendant that has left its server's process group, as browsers and daemons do. While any server
// runs, orphans are handed to this process instead of to init, and they are killed when the last server stops.
var strays struct {
	sync.Mutex
	servers int
	// spared holds the children that were here before the first server, and so are no server's.
	spared []int
}

func adoptStrays(server *syscall.SysProcAttr) {
	// This covers toolcrib itself being killed outright.
	server.Pdeathsig = syscall.SIGKILL
	if !ownsAllChildren.Load() {
		return
	}
	strays.Lock()
	defer strays.Unlock()
	strays.servers++
	if strays.servers == 1 {
		strays.spared = detachedChildren()
		_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	}
}

func releaseStrays() {
	if !ownsAllChildren.Load() {
		return
	}
	strays.Lock()
	defer strays.Unlock()
	strays.servers--
	if strays.servers > 0 {
		return
	}
	// Killing one orphan hands over its children in turn.
	for found := true; found; {
		found = false
		for _, pid := range detachedChildren() {
			if !slices.Contains(strays.spared, pid) && syscall.Kill(pid, syscall.SIGKILL) == nil {
				_, _ = syscall.Wait4(pid, nil, 0, nil)
				found = true
			}
		}
	}
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
}

// detachedChildren lists this process's children outside its own process group, where commands such as git run.
func detachedChildren() []int {
	var children []int
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		var state string
		var parent, group int
		_, err = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent, &group)
		if err == nil && parent == os.Getpid() && group != syscall.Getpgrp() {
			children = append(children, pid)
		}
	}
	return children
}
