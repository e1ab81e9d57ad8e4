package source

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
)

// Member is a file that was unpacked into memory.
type Member struct {
	// Name is its path in a tar archive. It is empty for the one file of a plain .gz.
	Name string
	Data []byte
}

const tarBlock = 512

func isGzip(start []byte) bool { return bytes.HasPrefix(start, []byte("\x1f\x8b")) }

func isTar(start []byte) bool {
	const magicAt = 257
	magic := start[min(len(start), magicAt):]
	return bytes.HasPrefix(magic, []byte("ustar\x00")) || bytes.HasPrefix(magic, []byte("ustar  \x00"))
}

// IsArchive reports whether some bytes start as a .gz, .tar.gz or .tar does.
func IsArchive(start []byte) bool { return isGzip(start) || isTar(start) }

// Unpack reads an archive as a stream, and keeps the members that may hold objects. Nothing is written to disk.
// A damaged one gives nothing, since a part of a cluster would pass for the whole.
func Unpack(packed []byte) ([]Member, error) {
	members, err := unpack(packed, document.MaxInputBytes)
	if _, worded := errors.AsType[document.Refusal](err); err == nil || worded {
		return members, err
	}
	return nil, document.Refusal{Reason: "the archive is damaged or cut short: " + err.Error(), Remedy: "copy or make it again"}
}

var errUnpacksTooLarge = document.Refusal{
	Reason: "the archive unpacks to more than the limit of 2 GiB",
	Remedy: "unpack it yourself, and name the folder with the objects",
}

func unpack(packed []byte, limit int64) ([]Member, error) {
	if !isGzip(packed) {
		return untar(bytes.NewReader(packed), limit)
	}
	// A first pass only counts, so that a small file cannot fill the memory before it is refused.
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(unzipped, limit+1))
	if err != nil {
		return nil, err
	}
	if size > limit {
		return nil, errUnpacksTooLarge
	}
	if err := unzipped.Reset(bytes.NewReader(packed)); err != nil {
		return nil, err
	}
	stream := bufio.NewReader(unzipped)
	start, _ := stream.Peek(tarBlock) // a shorter file is no tar archive
	if isTar(start) {
		return untar(stream, limit)
	}
	data := make([]byte, size)
	_, err = io.ReadFull(stream, data)
	return []Member{{Data: data}}, err
}

func untar(stream io.Reader, limit int64) ([]Member, error) {
	var members []Member
	archive := tar.NewReader(stream)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if header.Size > limit { // a sparse member is larger than its part of the stream
			return nil, errUnpacksTooLarge
		}
		limit -= header.Size
		name := path.Clean("/" + header.Name)[1:]
		if path.Base(name) == "Chart.yaml" && strings.Count(name, "/") <= 1 {
			return nil, document.Refusal{Reason: "this is a packaged Helm chart", Remedy: "unpack it and name the folder, or pipe in `helm template`"}
		}
		content := bufio.NewReaderSize(archive, tarBlock)
		if !header.FileInfo().Mode().IsRegular() || header.Size == 0 || !mayHoldObjects(name, content) {
			continue
		}
		data := make([]byte, header.Size)
		if _, err := io.ReadFull(content, data); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		members = append(members, Member{Name: name, Data: data})
	}
	if len(members) == 0 {
		return nil, document.Refusal{Reason: "the archive has no .yaml, .yml or .json file", Remedy: "pack the output of kubectl get -o yaml"}
	}
	return members, nil
}

// listStart is how kubectl starts a list, in JSON and in YAML.
var listStart = lazy.Regexp(`^(\{\s+"kind": "\w*List"|\{\s+"apiVersion": "v1",\s+"items"|apiVersion: v1\s+items:)`)

// mayHoldObjects picks members as a folder's files are picked. It also takes kubectl's output under any name but a
// log's, since a member cannot be named directly.
func mayHoldObjects(name string, content *bufio.Reader) bool {
	for part := range strings.SplitSeq(name, "/") {
		if !document.InFolder(part, true) {
			return false
		}
	}
	base := path.Base(name)
	if document.InFolder(base, false) {
		return true
	}
	start, _ := content.Peek(tarBlock) // it may be shorter
	return base != "logs.txt" && path.Ext(base) != ".log" && listStart().Match(start)
}

// isPacked reports whether a name is that of an archive on disk, or of a member of one.
func isPacked(name string) bool {
	for !exists(name) && name != filepath.Dir(name) {
		name = filepath.Dir(name)
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()              // only read from
	start, _ := bufio.NewReader(file).Peek(tarBlock) // it may be shorter
	return IsArchive(start)
}
