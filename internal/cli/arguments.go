package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/source"
)

// resolveLive decides whether a cluster is read, and takes the likes of deploy/web out of the paths.
func (a *app) resolveLive(command *cobra.Command, s *commonFlags, args []string) (paths []string, err error) {
	l := &s.live
	l.on = a.wantsLive(command, s)
	if l.allNamespaces {
		s.options.Namespace = ""
	}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		kind, name, paired := strings.Cut(arg, "/")
		if l.on && !paired && i+1 < len(args) && (forecast.NamesKind(kind) || namesNode(kind)) && !isPath(args[i+1]) {
			name = args[i+1]
			i++
		} else if isPath(arg) {
			kind = ""
		}
		switch {
		case name == "" && kind != "" && l.on && command.Name() == "drain": // as kubectl drain takes it
			*l.nodes = append(*l.nodes, kind)
		case name == "" || !forecast.NamesKind(kind) && (!namesNode(kind) || l.nodes == nil):
			paths = append(paths, arg)
		case !l.on && len(args) == 1:
			return nil, fmt.Errorf("there is no file or folder %s; if it is in your cluster, add --live", arg)
		case !l.on:
			paths = append(paths, arg)
		case namesNode(kind):
			*l.nodes = append(*l.nodes, name)
		case s.options.Workload != "":
			return nil, errors.New("name one workload, or pick several with -l")
		default:
			s.options.Workload = kind + "/" + name
		}
	}
	if l.on && len(args) == 0 && a.hasInput() {
		paths = []string{source.Stdin}
	}
	return paths, nil
}

func namesNode(kind string) bool { return slices.Contains([]string{"no", "node", "nodes"}, kind) }

// isPath reports whether an argument is there on disk, or is plainly meant to be.
func isPath(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || arg == source.Stdin || document.InFolder(arg, false) || strings.HasSuffix(arg, ".gz") || strings.HasSuffix(arg, "/") || strings.HasPrefix(arg, ".")
}

// hasInput reports whether manifests are piped in. A pipeline's runner can leave an idle pipe there, so it does not wait for long.
func (a *app) hasInput() bool {
	const longestWait = 2 * time.Second
	if !isPiped(a.streams.In) {
		return false
	}
	in := bufio.NewReader(a.streams.In)
	arrived := make(chan bool, 1)
	go func() {
		_, err := in.Peek(1)
		arrived <- err == nil
	}()
	select {
	case has := <-arrived:
		a.streams.In = in
		return has
	case <-time.After(longestWait):
		a.notify("nothing has come on standard input, so only the cluster is read; give - to wait for it")
		return false
	}
}
