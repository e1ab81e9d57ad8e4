package source

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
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
