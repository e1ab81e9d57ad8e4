// Package install installs rollcast as its users do, outside the checkout, and runs it there.
package install

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast/test/kube"
)

const checkout = "../.."

// shell runs a script in a folder, with more environment.
func shell(t *testing.T, folder, script string, environment ...string) string {
	t.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = folder
	command.Env = append(os.Environ(), environment...)
	said, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, said)
	}
	return strings.TrimSpace(string(said))
}

// forecasts requires the main job to be done: 3 replicas that each take 25 s roll in 3 waves, and the warning is found.
func forecasts(t *testing.T, program string) {
	t.Helper()
	manifest, err := filepath.Abs(checkout + "/examples/shop/checkout.yaml")
	if err != nil {
		t.Fatal(err)
	}
	said := shell(t, t.TempDir(), `cp "$MANIFEST" . && "$PROGRAM" checkout.yaml`, "MANIFEST="+manifest, "PROGRAM="+program)
	if !strings.Contains(said, "in 3 waves") || !strings.Contains(said, "shutdown-exceeds-grace") {
		t.Errorf("got:\n%s", said)
	}
	t.Run("on a chart", func(t *testing.T) {
		chart, err := filepath.Abs("../testdata/chart")
		if err != nil {
			t.Fatal(err)
		}
		said := shell(t, t.TempDir(), `cp -r "$CHART" chart && "$PROGRAM" . --strict`, "CHART="+chart, "PROGRAM="+program,
			"PATH="+filepath.Dir(kube.Program(t, "helm"))+":"+os.Getenv("PATH"), "XDG_CACHE_HOME="+t.TempDir(), "KUBECONFIG="+os.DevNull)
		if !strings.Contains(said, "Coverage: 1 of 1 forecast") {
			t.Errorf("got:\n%s", said)
		}
	})
}

// copyOfCheckout leaves out the history and what is built.
func copyOfCheckout(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	shell(t, checkout, `tar c --exclude=./.git --exclude=node_modules --exclude=./dist --exclude=./bin . | tar x -C "$TO"`, "TO="+folder)
	return folder
}

// release runs `make release` for this platform alone, with a stand-in for the page, and returns its folder.
func release(t *testing.T) string {
	t.Helper()
	goreleaser, err := exec.LookPath("goreleaser")
	if err != nil {
		const notice = "goreleaser is not on PATH; `make goreleaser test` installs and finds it"
		if os.Getenv("CI") != "" {
			t.Fatal(notice)
		}
		t.Skip(notice)
	}
	source := copyOfCheckout(t)
	shell(t, source, `sed -i "s/targets: .*/targets: [$TARGET]/" .goreleaser.yaml
		mkdir dist && echo page >dist/index.html
		make --assume-old=site release VERSION=v1.2.3 URL= GORELEASER="$PROGRAM"`,
		"TARGET=linux_"+runtime.GOARCH, "PROGRAM="+goreleaser)
	return filepath.Join(source, "dist", "release")
}

func TestFromAnArchive(t *testing.T) {
	folder := release(t)
	want := "rollcast.yaml\nrollcast_v1.2.3.html\nrollcast_v1.2.3_linux_" + runtime.GOARCH + ".tar.gz"
	if summed := shell(t, folder, "cut -d' ' -f3 checksums.txt"); summed != want {
		t.Errorf("checksums.txt lists:\n%s", summed)
	}
	var krew struct {
		Spec struct {
			Platforms []struct{ URI, SHA256, Bin string }
		}
	}
	if err := yaml.Unmarshal([]byte(shell(t, folder, "cat rollcast.yaml")), &krew); err != nil {
		t.Fatal(err)
	}
	listed := krew.Spec.Platforms[0]
	shell(t, folder, `sha256sum -c checksums.txt && echo "$SUM  $ARCHIVE" | sha256sum -c && tar xzf "$ARCHIVE" && grep -q k8s.io/client-go THIRD_PARTY_LICENSES`,
		"ARCHIVE="+listed.URI, "SUM="+listed.SHA256)
	program := filepath.Join(folder, listed.Bin)
	forecasts(t, program)
	if said := shell(t, folder, "./rollcast examples/repository"); !strings.HasPrefix(said, "2 workloads in 2 targets") {
		t.Errorf("got:\n%s", said)
	}
	if version := shell(t, folder, "./rollcast --version"); version != "rollcast version v1.2.3" {
		t.Errorf("got %q", version)
	}
	binary, err := elf.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(binary.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) || binary.Close() != nil {
		t.Error("the program needs a dynamic linker")
	}
	t.Run("as a kubectl plugin", func(t *testing.T) {
		said := shell(t, folder, `ln -s rollcast kubectl-rollcast && PATH="$PWD:$PATH" "$KUBECTL" rollcast --live=false examples/shop`,
			"KUBECTL="+kube.Program(t, "kubectl"), "KUBECONFIG="+os.DevNull)
		if !strings.Contains(said, "2 workloads") {
			t.Errorf("got:\n%s", said)
		}
	})
}

// The module's own address is sent to a local repository, and its dependencies come from the module cache.
func TestFromAGitURL(t *testing.T) {
	kube.Program(t, "git")
	repository := copyOfCheckout(t)
	home := t.TempDir()
	git := []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://github.com/rollcast/rollcast",
	}
	shell(t, repository, `git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy && git tag v1.2.3`, git...)
	shell(t, home, "go install -trimpath -modcacherw github.com/rollcast/rollcast/cmd/rollcast@v1.2.3", append(git,
		"GOBIN="+home, "GOMODCACHE="+filepath.Join(home, "modules"), "CGO_ENABLED=0", "GOFLAGS=", "GOSUMDB=off", "GONOPROXY=github.com/rollcast",
		"GOPROXY=file://"+shell(t, checkout, "go env GOMODCACHE")+"/cache/download")...)
	forecasts(t, filepath.Join(home, "rollcast"))
	if version := shell(t, home, "./rollcast --version"); version != "rollcast version v1.2.3" {
		t.Errorf("got %q", version)
	}
}

// pre-commit builds the hook from a local repository, with the modules of the cache.
func TestUnderPreCommit(t *testing.T) {
	preCommit := kube.Program(t, "pre-commit")
	source := copyOfCheckout(t)
	environment := []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file", "PRE_COMMIT_HOME=" + t.TempDir(), "PRE_COMMIT=" + preCommit, "SOURCE=" + source,
		"GOMODCACHE=" + shell(t, checkout, "go env GOMODCACHE"), "GOPROXY=off", "GOFLAGS=-trimpath", "CGO_ENABLED=0",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	shell(t, source, "git init -q && git add -A && git commit -qm copy && git tag v1.2.3", environment...)
	said := shell(t, t.TempDir(), `git init -q
		echo "repos: [{repo: '$SOURCE', rev: v1.2.3, hooks: [{id: rollcast}]}]" >.pre-commit-config.yaml
		"$PRE_COMMIT" install
		cp "$SOURCE/examples/shop/web.yaml" . && git add -A && git commit -m sound
		cp "$SOURCE/examples/restart-loop/catalog.yaml" . && git add -A
		if git commit -m loops; then exit 1; fi`, environment...)
	if !strings.Contains(said, "Passed") || !strings.Contains(said, "error[liveness-kills-startup]") {
		t.Errorf("got:\n%s", said)
	}
}
