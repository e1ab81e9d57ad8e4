package render

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/parallel"
)

// Tool is what renders a job.
type Tool string

// The tools.
const (
	Helm      Tool = "helm"
	Kustomize Tool = "kustomize"
)

// Missing is the error that a tool is not installed.
type Missing struct{ Tool Tool }

func (m Missing) Error() string {
	if m.Tool == Kustomize {
		return "neither kustomize nor kubectl is on PATH"
	}
	return string(m.Tool) + " is not on PATH"
}

// Failure is a program's own complaint.
type Failure struct{ Program, Said string }

func (f *Failure) Error() string { return f.Program + " failed: " + f.Said }

// program is one way to run a tool.
type program struct {
	name string
	// verb comes before a job's arguments.
	verb, versionArgs []string
	version           string
}

var waysToRun = map[Tool][]program{
	Helm: {{name: "helm", versionArgs: []string{"version"}}},
	Kustomize: {
		{name: "kustomize", verb: []string{"build"}, versionArgs: []string{"version"}},
		{name: "kubectl", verb: []string{"kustomize"}, versionArgs: []string{"version", "--client"}},
	},
}

type programs struct{ found parallel.Memo[program] }

func (ps *programs) find(ctx context.Context, tool Tool) (program, error) {
	return ps.found.Get(string(tool), func() (program, error) {
		for _, p := range waysToRun[tool] {
			if path, err := exec.LookPath(p.name); err == nil {
				version, err := Output(ctx, offline(), p.name, p.versionArgs...)
				p.version = path + " " + string(version)
				return p, err
			}
		}
		return program{}, Missing{tool}
	})
}

func (p program) run(ctx context.Context, args []string, online bool) ([]byte, error) {
	environment := offline()
	if online {
		environment = nil
	}
	return Output(ctx, environment, p.name, slices.Concat(p.verb, args)...)
}

// offline is a second guard, beside leaving remote addresses out of a job: git may use no transport, and no
// proxy can listen on port 0. It also keeps the user's cluster and plugins out of the result.
func offline() []string {
	const nowhere = "http://127.0.0.1:0"
	return []string{
		"GIT_ALLOW_PROTOCOL=none", "HTTP_PROXY=" + nowhere, "HTTPS_PROXY=" + nowhere, "NO_PROXY=", "no_proxy=",
		"KUBECONFIG=" + os.DevNull, "HELM_NO_PLUGINS=1", "HELM_DEBUG=false",
	}
}

// Output runs a program without a shell. Its error carries what the program said.
func Output(ctx context.Context, environment []string, name string, args ...string) ([]byte, error) {
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, name, args...)
	command.Env = append(command.Environ(), environment...)
	command.Stderr = &complaint
	data, err := command.Output()
	switch said := gist(complaint.String()); {
	case err == nil:
		return data, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%s is not on PATH", name)
	case said != "":
		return nil, &Failure{Program: name, Said: said}
	}
	return nil, &Failure{Program: name, Said: err.Error()}
}

// gist is a complaint on one line, without the warnings before it and the advice to run the program another way.
func gist(said string) string {
	if _, after, found := strings.Cut("\n"+said, "\nError: "); found {
		said = after
	}
	said, _, _ = strings.Cut(said, "Use --debug flag")
	return strings.Join(strings.Fields(said), " ")
}
