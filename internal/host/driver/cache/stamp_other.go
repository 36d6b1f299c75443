//go:build !unix

package cache

import "os"

// stampsSuffice is false where a program can restore every time of a file, so files are always read.
const stampsSuffice = false

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}
}
