package main

import (
	"os"
	"testing"
)

func TestTableIsCurrent(t *testing.T) {
	stored, err := os.ReadFile("../schema.txt")
	if err != nil {
		t.Fatal(err)
	}
	if string(stored) != generate() {
		t.Error("schema.txt is out of date; run `make generate`")
	}
}
