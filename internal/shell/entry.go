package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Deafness is why a container's first process does not act on SIGTERM. The kernel drops a signal that PID 1 has no handler for.
type Deafness int

// A Script has several commands, or ends in a pipeline. OneCommand is deaf only under some shells. What Idles is sleep, tail or a loop.
const (
	Hears Deafness = iota
	Script
	OneCommand
	Idles
)

// Entry is what can be told about a container's command.
type Entry struct {
	Deafness Deafness
	// Index is the word of the command that shows it.
	Index int
	// WithExec is that word with exec before its last command, or empty if that would not do.
	WithExec string
}

// ReadEntry takes a command with its args. BusyBox is set if the image's sh is known to be that one.
func ReadEntry(command []string, busyBox bool) Entry {
	s := scriptOf(command)
	if s == nil || len(s.Stmts) == 0 {
		if idles(command) {
			return Entry{Deafness: Idles}
		}
		return Entry{}
	}
	if s.handsOver() {
		return Entry{}
	}
	last, isOnly := lastOf(s.Stmts)
	entry := Entry{Deafness: Script, Index: s.index}
	switch command := last.Cmd.(type) {
	case *syntax.WhileClause, *syntax.ForClause:
		entry.Deafness = Idles
	case *syntax.CallExpr:
		words := wordsOf(command)
		switch {
		case idles(words):
			entry.Deafness = Idles
		case last.Background || isBuiltIn(words):
		case s.replacesItself(last, busyBox):
			return Entry{}
		default:
			at := command.Args[0].Pos().Offset()
			entry.WithExec = s.text[:at] + "exec " + s.text[at:]
			if isOnly {
				entry.Deafness = OneCommand
			}
		}
	}
	return entry
}

func idles(words []string) bool {
	program := programOf(words)
	return program == "sleep" || program == "tail" || program == "exec" && idles(words[1:])
}

func isBuiltIn(words []string) bool {
	return len(words) == 0 || slices.Contains([]string{"wait", "exit", "echo", "true", ":", "cd", "set", "read", ".", "source", "eval"}, words[0])
}

// lastOf follows && and || to the last command, and reports whether it is the only one.
func lastOf(statements []*syntax.Stmt) (last *syntax.Stmt, isOnly bool) {
	last = statements[len(statements)-1]
	isOnly = len(statements) == 1
	for {
		list, isList := last.Cmd.(*syntax.BinaryCmd)
		if !isList || isPipe(list) {
			return last, isOnly
		}
		last = list.Y
		isOnly = false
	}
}

// handsOver reports whether the script traps a signal, starts a program by exec, or reads in another script, which may do either.
func (s *script) handsOver() (found bool) {
	syntax.Walk(s.File, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst, *syntax.Subshell:
			return false
		case *syntax.BinaryCmd:
			return !isPipe(node) // each part of a pipeline is a process of its own
		case *syntax.CallExpr:
			words := wordsOf(node)
			found = found || programOf(words) == "trap" || programOf(words) == "exec" && len(words) > 1 && !idles(words)
		}
		return true
	})
	last, _ := lastOf(s.Stmts)
	if call, isCall := last.Cmd.(*syntax.CallExpr); isCall && len(call.Args) > 0 {
		return found || slices.Contains([]string{".", "source", "eval"}, wordsOf(call)[0])
	}
	return found
}

// replacesItself is as measured with bash 5.2, BusyBox 1.35 and dash 0.5.12, the last of which never does.
func (s *script) replacesItself(last *syntax.Stmt, busyBox bool) bool {
	switch {
	case s.shell == "bash" || s.shell == "ksh" || s.shell == "zsh":
		return len(last.Redirs) == 0
	case s.shell == "ash" || s.shell == "sh" && busyBox:
		return !strings.HasSuffix(s.text, "\n")
	default:
		return false
	}
}
