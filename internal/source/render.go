package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/words"
)

// Helm holds what is passed on to `helm template`.
type Helm struct {
	Values, Set            []string
	Namespace, KubeVersion string
}

// render runs the program that a folder is written for, and returns nil if there is none. A kustomization
// that was only met on the way is left to be read as files: it may be a base or a component.
func (g *gatherer) render(folder string, inFolder bool) *rollcast.File {
	operand := folder
	if !filepath.IsAbs(folder) {
		operand = "." + string(filepath.Separator) + filepath.Clean(folder) // never a flag, a URL or a repository's chart
	}
	for _, marker := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization", "Chart.yaml"} {
		path := filepath.Join(folder, marker)
		file := &rollcast.File{Name: filepath.ToSlash(path) + words.Rendered, InFolder: inFolder}
		switch {
		case !exists(path):
			continue
		case marker == "Chart.yaml":
			file.Data, file.Err = output(g.ctx, nil, "helm", g.helm.arguments(operand)...)
			if inFolder && file.Err != nil && strings.Contains(file.Err.Error(), "library charts are not installable") {
				file.Err = nil
			}
		case inFolder:
			continue
		default:
			file.Data, file.Err = kustomize(g.ctx, operand)
		}
		return file
	}
	return nil
}

func (h Helm) arguments(chart string) []string {
	args := []string{"template", chart}
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, flag+"="+value)
			}
		}
	}
	add("--values", h.Values...)
	add("--set", h.Set...)
	add("--namespace", h.Namespace)
	add("--kube-version", h.KubeVersion)
	return args
}

func kustomize(ctx context.Context, folder string) ([]byte, error) {
	if _, err := exec.LookPath("kustomize"); err == nil {
		return output(ctx, nil, "kustomize", "build", folder)
	}
	if _, err := exec.LookPath("kubectl"); err == nil {
		return output(ctx, nil, "kubectl", "kustomize", folder)
	}
	return nil, errors.New("neither kustomize nor kubectl is on PATH")
}

// output runs a program without a shell. Its error carries what the program said.
func output(ctx context.Context, environment []string, program string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, program, args...)
	var complaint bytes.Buffer
	command.Env, command.Stderr = append(command.Environ(), environment...), &complaint
	data, err := command.Output()
	switch said := strings.Join(strings.Fields(complaint.String()), " "); {
	case err == nil:
		return data, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%s is not on PATH", program)
	case said != "":
		return nil, fmt.Errorf("%s failed: %s", program, said)
	}
	return nil, fmt.Errorf("%s failed: %w", program, err)
}
