//go:build unix

package stamp

import (
	"time"

	"golang.org/x/sys/unix"
)

func stat(path string) (_ Stamp, touched time.Time) {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFREG {
		return Stamp{}, time.Time{}
	}
	changed := info.Ctim.Nano()
	//nolint:unconvert // The types differ between systems.
	return Stamp{
			size: info.Size, modified: info.Mtim.Nano(), changed: uint64(changed), device: uint64(info.Dev),
			inode: uint64(info.Ino),
		},
		time.Unix(0, changed)
}
