// Package shell reads the commands of containers and hooks, and the scripts that they give to a shell.
package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// longestScript is far above any that is written into a manifest, and keeps the parser's recursion shallow.
const longestScript = 64 << 10

// script is a shell's -c argument, parsed.
type script struct {
	shell string
	text  string
	// index is its position in the command.
	index int
	*syntax.File
}

// scriptOf returns nil for a command that gives no shell a script, and for a script that does not parse.
func scriptOf(command []string) *script {
	first := 0
	if len(command) > 1 && slices.Contains([]string{"env", "busybox"}, path.Base(command[0])) {
		first = 1
	}
	if len(command) == 0 || !isShell(command[first]) {
		return nil
	}
	hasScript := false
	for i := first + 1; i < len(command); i++ {
		switch word := command[i]; {
		case strings.HasPrefix(word, "--"):
		case strings.HasPrefix(word, "-") || strings.HasPrefix(word, "+"):
			hasScript = hasScript || strings.Contains(word, "c")
			i += strings.Count(word, "o") // as in -o pipefail
		case !hasScript || len(word) > longestScript:
			return nil
		default:
			file, err := syntax.NewParser().Parse(strings.NewReader(word), "")
			if err != nil {
				return nil
			}
			return &script{shell: path.Base(command[first]), text: word, index: i, File: file}
		}
	}
	return nil
}

func isShell(program string) bool {
	name := path.Base(program)
	return slices.Contains([]string{"sh", "bash", "dash", "ash", "ksh", "zsh"}, name) || strings.HasSuffix(name, "-sh")
}

// wordsOf has an empty text for a word that the shell would expand.
func wordsOf(call *syntax.CallExpr) []string {
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i], _ = literal(word.Parts)
	}
	return words
}

func literal(parts []syntax.WordPart) (text string, ok bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text += part.Value
		case *syntax.SglQuoted:
			text += part.Value
		case *syntax.DblQuoted:
			inside, ok := literal(part.Parts)
			if !ok {
				return "", false
			}
			text += inside
		default:
			return "", false
		}
	}
	return text, true
}

func programOf(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return path.Base(words[0])
}

func isPipe(command *syntax.BinaryCmd) bool {
	return command.Op == syntax.Pipe || command.Op == syntax.PipeAll
}

// OnlyProgram is the one program that a command runs, directly or as a script's only command. It is empty if there are more.
func OnlyProgram(command []string) string {
	s := scriptOf(command)
	if s == nil {
		return programOf(command)
	}
	if len(s.Stmts) != 1 {
		return ""
	}
	call, isCall := s.Stmts[0].Cmd.(*syntax.CallExpr)
	if !isCall {
		return ""
	}
	runsMore := false
	syntax.Walk(call, func(node syntax.Node) bool {
		_, substitutes := node.(*syntax.CmdSubst)
		runsMore = runsMore || substitutes
		return true
	})
	if runsMore {
		return ""
	}
	return programOf(wordsOf(call))
}
