package document

import "bytes"

// `kubectl cluster-info dump` prints each container's log between its lists, inside a pair of these lines.
const (
	logStart = "==== START logs for "
	logEnd   = "==== END logs for "
	// dumpEnd is the last line of what an older kubectl prints.
	dumpEnd = "Cluster info dumped to "
)

// logLength is the length of the log that text starts with, both of its marks included. It is 0 if the log has no end.
// A log need not end in a newline, so the closing mark can follow other text on its line.
func logLength(text []byte) int {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	closing := append([]byte(logEnd), first[len(logStart):]...)
	at := bytes.Index(text, closing)
	if at < 0 {
		return 0
	}
	return at + len(closing)
}

// unendedLog reports a dump that stops inside a log, and so lacks the lists that would have followed.
func (d Document) unendedLog() *Unread {
	if !bytes.HasPrefix(d.text, []byte(logStart)) {
		return nil
	}
	return d.Unread(1, "the dump stops inside this log, so the rest of the cluster is missing", "run kubectl cluster-info dump again, and let it finish")
}
