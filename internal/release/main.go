// Command release builds what is published: an archive for each platform, a krew manifest, and their checksums.
// It runs from the top of the checkout.
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// release is what has been written so far.
type release struct {
	folder, version, url string
	checksums            map[string]string
}

func main() {
	r := release{checksums: map[string]string{}}
	flag.StringVar(&r.folder, "to", "dist/release", "the `folder` to write to")
	flag.StringVar(&r.version, "version", "", "such as v1.2.0; default the tag of the commit, or else v0.0.0 and the commit")
	flag.StringVar(&r.url, "url", "", "where the archives will be served, for the krew manifest")
	page := flag.String("page", "", "the built page, to include")
	platforms := flag.String("platforms", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64", "what to build for")
	flag.Parse()
	log.SetFlags(0)
	if err := r.build(strings.Fields(*platforms), *page); err != nil {
		log.Fatal("release: ", err)
	}
}

var semantic = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[\w.]+)?$`)

func (r *release) build(platforms []string, page string) error {
	if r.version = cmp.Or(r.version, versionOfCheckout()); !semantic.MatchString(r.version) {
		return fmt.Errorf("%q is not a version such as v1.2.0, which krew needs", r.version)
	}
	if err := os.MkdirAll(r.folder, 0o755); err != nil {
		return err
	}
	var archives []archive
	for _, platform := range platforms {
		system, processor, _ := strings.Cut(platform, "/")
		a := archive{system, processor, r.version}
		data, err := a.pack()
		if err == nil {
			err = r.write(a.name(), data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		archives = append(archives, a)
	}
	if page != "" {
		data, err := os.ReadFile(page)
		if err == nil {
			err = r.write("rollcast_"+r.version+".html", data)
		}
		if err != nil {
			return err
		}
	}
	if err := r.write("rollcast.yaml", r.krewManifest(archives)); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(r.checksums)) {
		fmt.Fprintf(&sums, "%s  %s\n", r.checksums[name], name)
	}
	return r.write("checksums.txt", sums.Bytes())
}

func (r *release) write(name string, data []byte) error {
	r.checksums[name] = fmt.Sprintf("%x", sha256.Sum256(data))
	fmt.Println(filepath.Join(r.folder, name))
	return os.WriteFile(filepath.Join(r.folder, name), data, 0o644)
}

func versionOfCheckout() string {
	if tag, err := output(nil, "git", "describe", "--tags", "--exact-match"); err == nil {
		return tag
	}
	commit, _ := output(nil, "git", "rev-parse", "--short", "HEAD") // a copy without history has none
	return "v0.0.0-g" + cmp.Or(commit, "unknown")
}

func output(environment []string, program string, args ...string) (string, error) {
	var complaint bytes.Buffer
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), &complaint
	said, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", program, err, &complaint)
	}
	return strings.TrimSpace(string(said)), nil
}
