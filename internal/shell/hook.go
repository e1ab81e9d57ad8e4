package shell

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Hook is what can be told about a hook's command.
type Hook struct {
	// Sleep is the seconds that it is written to sleep: by its longest branch, and once for a loop.
	Sleep float64
	// DoesMore is set if it does anything else.
	DoesMore bool
	// EndsWithSignal is set if the last thing that it does is to tell the process to stop.
	EndsWithSignal bool
}

// ReadHook follows a command into the scripts that it runs.
func ReadHook(command []string) Hook {
	if s := scriptOf(command); s != nil {
		return sequence(s.Stmts)
	}
	switch programOf(command) {
	case "exec":
		return ReadHook(command[1:])
	case "sleep":
		return sleep(command[1:])
	default:
		return Hook{DoesMore: true, EndsWithSignal: signals(command)}
	}
}

func sleep(operands []string) (hook Hook) {
	units := map[string]float64{"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
	for _, operand := range operands {
		number := strings.TrimRight(operand, "smhd")
		seconds, err := strconv.ParseFloat(number, 64)
		unit, known := units[operand[len(number):]]
		if err != nil || !known || seconds < 0 || math.IsNaN(seconds) {
			hook.DoesMore = true
			continue
		}
		hook.Sleep += seconds * unit
	}
	return hook
}

func signals(command []string) bool {
	switch programOf(command) {
	case "kill", "pkill", "killall":
		return !slices.Contains(command, "-0")
	case "nginx", "openresty":
		return slices.Contains(command, "-s") && (slices.Contains(command, "quit") || slices.Contains(command, "stop"))
	default:
		return slices.Contains(command, "graceful-stop")
	}
}

func (h Hook) then(next Hook) Hook {
	return Hook{Sleep: h.Sleep + next.Sleep, DoesMore: h.DoesMore || next.DoesMore, EndsWithSignal: next.EndsWithSignal}
}

func (h Hook) or(other Hook) Hook {
	return Hook{Sleep: max(h.Sleep, other.Sleep), DoesMore: true, EndsWithSignal: h.EndsWithSignal && other.Sleep == 0}
}

func sequence(statements []*syntax.Stmt) (hook Hook) {
	for _, next := range statements {
		hook = hook.then(statement(next))
	}
	return hook
}

func statement(s *syntax.Stmt) Hook {
	switch command := s.Cmd.(type) {
	case *syntax.CallExpr:
		return ReadHook(wordsOf(command))
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt {
			return statement(command.X).then(statement(command.Y))
		}
		return statement(command.X).or(statement(command.Y))
	case *syntax.Block:
		return sequence(command.Stmts)
	case *syntax.Subshell:
		return sequence(command.Stmts)
	case *syntax.IfClause:
		hook := Hook{DoesMore: true}
		for branch := command; branch != nil; branch = branch.Else {
			hook = hook.or(sequence(branch.Then))
		}
		return hook
	case *syntax.WhileClause:
		return Hook{Sleep: sequence(command.Do).Sleep, DoesMore: true}
	case *syntax.ForClause:
		return Hook{Sleep: sequence(command.Do).Sleep, DoesMore: true}
	default:
		return Hook{DoesMore: true}
	}
}
