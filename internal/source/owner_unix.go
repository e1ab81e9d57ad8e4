//go:build unix

package source

import (
	"io/fs"
	"os"
	"syscall"
)

func hasOtherLinks(info fs.FileInfo) bool {
	stat, known := info.Sys().(*syscall.Stat_t)
	return known && stat.Nlink > 1
}

// giveOwnerOf fails unless the process may give a file to that user and group.
func giveOwnerOf(info fs.FileInfo, file *os.File) error {
	stat, known := info.Sys().(*syscall.Stat_t)
	if !known {
		return nil
	}
	return file.Chown(int(stat.Uid), int(stat.Gid))
}
