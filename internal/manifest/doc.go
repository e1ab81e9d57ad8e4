// Package manifest turns document trees into typed Kubernetes objects whose values know where they were written, and
// applies the API server's defaults. Each kind that runs pods has one descriptor, a WorkloadKind.
//
// What must stay true:
//   - Something is said of every input: it gives an object, is counted as foreign, or is listed as unread.
//   - No object keeps a node of its tree, whose memory is reused for the next document.
//   - Decoding records only the problems that it cannot go on without settling: a value that has no typed form, and
//     a field that a feature gate drops. All other validation belongs to the admission package.
package manifest
