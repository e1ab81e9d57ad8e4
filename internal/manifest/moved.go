package manifest

import "github.com/rollcast/rollcast/internal/document"

// These have moved to the document package. New code uses them from there.
type (
	// Place is document.Place.
	Place = document.Place
	// Field is document.Field.
	Field[T any] = document.Field[T]
	// File is document.File.
	File = document.File
	// Input is document.Input.
	Input = document.Input
)

// MaxInputBytes is document.MaxInputBytes.
const MaxInputBytes = document.MaxInputBytes

// Flag is document.Flag.
func Flag(name string) Place { return document.Flag(name) }

// InFolder is document.InFolder.
func InFolder(name string, isFolder bool) bool { return document.InFolder(name, isFolder) }
