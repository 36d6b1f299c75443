//go:build unix

package cache

import "golang.org/x/sys/unix"

// stampsSuffice says that no write leaves a stamp as it was, since no program can set the change time.
const stampsSuffice = true

func stampOf(path string) stamp {
	var stat unix.Stat_t
	for {
		switch unix.Stat(path, &stat) {
		case nil:
			return stamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino}
		case unix.EINTR:
		default:
			return stamp{}
		}
	}
}
