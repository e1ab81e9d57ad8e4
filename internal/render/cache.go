package render

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// The cache's folders. Each name has the version of its format: an entry is a line with the SHA-256 of its key
// and content, and then the content.
const (
	renders = "renders-v1"
	fetched = "fetched-v1"
)

// keepFor is how long a render stays after its last use. What was fetched stays, as it needs the network to come back.
const keepFor = 30 * 24 * time.Hour

type cache struct {
	folder    string
	pruneOnce sync.Once
}

func seal(key string, content []byte) []byte { return fmt.Appendln(nil, keyOf(key, string(content))) }

// read treats an entry that is damaged as one that is missing.
func (c *cache) read(kind, key string) (content []byte, found bool) {
	if c.folder == "" {
		return nil, false
	}
	path := filepath.Join(c.folder, kind, key)
	entry, err := os.ReadFile(path)
	_, content, _ = bytes.Cut(entry, []byte("\n"))
	if err != nil || !bytes.HasPrefix(entry, seal(key, content)) {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // else it only goes sooner
	return content, true
}

// write needs no lock against another process, as half an entry fails its seal.
func (c *cache) write(kind, key string, content []byte) error {
	if c.folder == "" {
		return errors.New("there is no cache folder")
	}
	c.pruneOnce.Do(c.prune)
	folder := filepath.Join(c.folder, kind)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, key), append(seal(key, content), content...), 0o600)
}

func (c *cache) prune() {
	folder := filepath.Join(c.folder, renders)
	entries, _ := os.ReadDir(folder) // there may be none yet
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // another process may have
		}
	}
}
