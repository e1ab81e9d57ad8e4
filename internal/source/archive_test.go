package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"path/filepath"
	"testing"
)

func TestUnpackStopsAtItsLimit(t *testing.T) {
	const size = 10_000
	var plain, zipped bytes.Buffer
	archive := tar.NewWriter(&plain)
	failed := archive.WriteHeader(&tar.Header{Name: "a.yaml", Size: size})
	_, err := archive.Write(make([]byte, size))
	err = errors.Join(failed, err, archive.Close())
	zipper := gzip.NewWriter(&zipped)
	_, failed = zipper.Write(plain.Bytes())
	if err := errors.Join(err, failed, zipper.Close()); err != nil {
		t.Fatal(err)
	}
	for _, packed := range [][]byte{plain.Bytes(), zipped.Bytes()} {
		if members, err := unpack(packed, 2*size); err != nil || len(members[0].Data) != size {
			t.Errorf("within the limit: %v", err)
		}
		if _, err := unpack(packed, size-1); !errors.Is(err, errUnpacksTooLarge) {
			t.Errorf("over the limit: %v", err)
		}
	}
}

// FuzzUnpack wants members or a refusal, and no name that leads out of the archive.
func FuzzUnpack(f *testing.F) {
	var plain, packed bytes.Buffer
	archive := tar.NewWriter(&plain)
	for _, name := range []string{"a/pods.json", "../b.yaml", "c/logs.txt"} {
		_ = archive.WriteHeader(&tar.Header{Name: name, Size: 2, Mode: 0o600})
		_, _ = archive.Write([]byte("{}"))
	}
	_ = archive.Close()
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write(plain.Bytes())
	_ = zipper.Close()
	f.Add(plain.Bytes())
	f.Add(packed.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		members, err := unpack(data, 1<<20)
		if err == nil && len(members) == 0 {
			t.Error("neither members nor an error")
		}
		for _, member := range members {
			if member.Name != "" && !filepath.IsLocal(member.Name) {
				t.Errorf("a member is named %q", member.Name)
			}
		}
	})
}
