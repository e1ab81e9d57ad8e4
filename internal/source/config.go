package source

import (
	"os"
	"path/filepath"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/config"
)

// Config reads the named settings file. Without a name it takes the nearest one at or above the
// first path, or else the working folder, within the repository. It returns nil if there is none.
func Config(name string, paths []string) *rollcast.File {
	if name == "" && len(paths) > 0 && paths[0] != Stdin {
		name = nearestConfig(paths[0])
	}
	if name == "" {
		name = nearestConfig(".")
	}
	if name == "" {
		return nil
	}
	data, err := ReadFile(name)
	return &rollcast.File{Name: filepath.ToSlash(name), Data: data, Err: err}
}

// folderOf is the path if it is a folder, and else the folder that holds it.
func folderOf(path string) string {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return filepath.Dir(path)
	}
	return path
}

func nearestConfig(path string) string {
	for folder := folderOf(path); ; {
		if name := filepath.Join(folder, config.FileName); exists(name) {
			return name
		}
		absolute, err := filepath.Abs(folder)
		if err != nil || absolute == filepath.Dir(absolute) || exists(filepath.Join(folder, ".git")) {
			return ""
		}
		folder = filepath.Join(folder, "..")
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
