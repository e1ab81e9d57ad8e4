//go:build !unix

package source

import (
	"io/fs"
	"os"
)

// hasOtherLinks cannot tell here. Writing in place keeps any that there are, and the file's access list.
func hasOtherLinks(fs.FileInfo) bool { return true }

func giveOwnerOf(fs.FileInfo, *os.File) error { return nil }
