package targets

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gobwas/glob"

	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/kustomize"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/render"
)

// argoSources lists an Application's. Argo CD ignores source once there are sources.
func argoSources(spec *origin.Value) origin.List {
	if several := spec.Get("sources").List(); len(several) > 0 {
		return several
	}
	if one := cmp.Or(spec.Get("sourceHydrator", "drySource"), spec.Get("source")); one.Get("repoURL") != nil {
		return origin.List{one}
	}
	return nil
}

// syncApplication renders each source that it can.
func (f *finder) syncApplication(t *Target) (err error) {
	spec := t.declaration.Get("spec")
	t.Namespace = spec.Get("destination", "namespace").String()
	for _, source := range argoSources(spec) {
		onlyLendsFiles := source.Get("ref") != nil && source.Get("path").String() == "" && source.Get("chart").String() == ""
		if !onlyLendsFiles {
			err = cmp.Or(err, f.renderSource(t, source))
		}
	}
	return err
}

func (f *finder) renderSource(t *Target, source *origin.Value) error {
	address := source.Get("repoURL").String()
	remote := render.RemoteChart{Repository: address, Name: source.Get("chart").String(), Version: source.Get("targetRevision").String()}
	if remote.Name == "" && strings.HasPrefix(address, "oci://") {
		remote.Repository, remote.Name = path.Split(address)
	}
	if remote.Name != "" {
		if !strings.Contains(address, "://") {
			remote.Repository = "oci://" + address
		}
		chart, err := f.remoteChart(remote)
		if err != nil {
			f.useValueFiles(t, source)
			return err
		}
		return f.renderArgoChart(t, source, chart, "", "")
	}
	within := source.Get("path").String()
	top, folder := f.local(t, address, within)
	if supplied := f.suppliedChart(within); folder == "" && supplied != "" {
		chart, err := f.localChart(supplied, true)
		if err != nil {
			return err
		}
		return f.renderArgoChart(t, source, chart, "", supplied)
	}
	if folder == "" {
		return notHere(address, cmp.Or(within, "."))
	}
	return f.renderLocalSource(t, source, top, folder)
}

// renderLocalSource picks the tool as Argo CD does: the one that the source has settings for, or else by the files.
func (f *finder) renderLocalSource(t *Target, source *origin.Value, top, folder string) error {
	for _, overrides := range []string{".argocd-source.yaml", ".argocd-source-" + t.Object.Name + ".yaml"} {
		source = origin.Merge(source, f.root(filepath.Join(folder, overrides)))
	}
	has := func(key string) bool { return len(source.Get(key).Map()) > 0 }
	isChart := f.tree.IsFile(filepath.Join(folder, helm.ChartFile))
	isKustomization := kustomize.FileIn(f.tree, folder) != ""
	switch {
	case !source.Get("plugin").IsNull():
		return Unfollowed{Reason: "it is rendered by an Argo CD plugin, which rollcast does not run", Remedy: "pipe in the output of argocd app manifests"}
	case has("kustomize") || isKustomization && !has("helm") && !has("directory"):
		return f.buildFolder(t, folder, func(spec *origin.Value) *origin.Value { return withArgoSettings(spec, source.Get("kustomize")) })
	case has("helm") || isChart && !has("directory"):
		chart, err := f.deployedChart(t, folder)
		if err != nil {
			f.useValueFiles(t, source)
			return err
		}
		return f.renderArgoChart(t, source, chart, top, folder)
	}
	return f.applyDirectory(t, source.Get("directory"), folder)
}

func withArgoSettings(spec, settings *origin.Value) *origin.Value {
	for _, key := range []string{"namePrefix", "nameSuffix", "namespace"} {
		spec = overriding(spec, key, settings.Get(key))
	}
	var replicas, images origin.List
	for _, entry := range settings.Get("replicas").List() {
		count, _ := strconv.Atoi(entry.Get("count").String()) // it may be written as a string
		replicas = append(replicas, entry.With([]string{"count"}, entry.Get("count").Holding(count)))
	}
	for _, image := range settings.Get("images").List() {
		images = append(images, origin.New(imageEntry(image.String()), image.At))
	}
	spec = replacing(replacing(spec, "replicas", replicas), "images", images)
	if labels := settings.Get("commonLabels"); labels.Map() != nil {
		spec = appending(spec, "labels", origin.List{labels.Holding(origin.Map{
			"pairs": labels, "includeSelectors": {Data: !settings.Get("labelWithoutSelector").IsTrue()},
			"includeTemplates": {Data: settings.Get("labelIncludeTemplates").IsTrue()},
		})})
	}
	if annotations := settings.Get("commonAnnotations"); annotations.Map() != nil {
		spec = spec.With([]string{"commonAnnotations"}, origin.Merge(spec.Get("commonAnnotations"), annotations))
	}
	return appending(appending(spec, "patches", settings.Get("patches").List()), "components", settings.Get("components").List())
}

// imageEntry reads [OLD=]NEW[:TAG|@DIGEST], as `kustomize edit set image` does.
func imageEntry(text string) map[string]any {
	entry := map[string]any{}
	old, image, isRenamed := strings.Cut(text, "=")
	if !isRenamed {
		image = old
	}
	image, digest, hasDigest := strings.Cut(image, "@")
	if hasDigest {
		entry["digest"] = digest
	}
	if colon := strings.LastIndexByte(image, ':'); colon > strings.LastIndexByte(image, '/') {
		entry["newTag"] = image[colon+1:]
		image = image[:colon]
	}
	entry["name"] = image
	if isRenamed {
		entry["name"] = old
		entry["newName"] = image
	}
	return entry
}

// applyDirectory takes plain files. A * in include and exclude crosses folders.
func (f *finder) applyDirectory(t *Target, settings *origin.Value, folder string) error {
	fits := func(key, name string) bool {
		pattern, err := glob.Compile(settings.Get(key).String())
		return err == nil && pattern.Match(name)
	}
	hasJsonnet := false
	before := len(t.Outputs)
	err := f.applyFolder(t, folder, settings.Get("recurse").IsTrue(), func(name string) bool {
		if fits("exclude", name) || settings.Get("include").String() != "" && !fits("include", name) {
			return false
		}
		hasJsonnet = hasJsonnet || path.Ext(name) == ".jsonnet"
		return slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
	})
	t.Outputs = append(t.Outputs[:before], slices.DeleteFunc(t.Outputs[before:], func(text *origin.Text) bool {
		return bytes.Contains(text.Data, []byte("+argocd:skip-file-rendering"))
	})...)
	if hasJsonnet {
		return errors.Join(err, Unfollowed{Reason: "it has Jsonnet files, which rollcast does not run", Remedy: "pipe in the output of argocd app manifests"})
	}
	return err
}

// withBuildEnvironment fills in the variables that Argo CD gives a source. A revision is only known at the sync.
func withBuildEnvironment(t *Target, source *origin.Value, text string) string {
	environment := map[string]string{
		"ARGOCD_APP_NAME": t.Object.Name, "ARGOCD_APP_NAMESPACE": t.Namespace, "ARGOCD_APP_PROJECT_NAME": t.declaration.Get("spec", "project").String(),
		"ARGOCD_APP_SOURCE_PATH": source.Get("path").String(), "ARGOCD_APP_SOURCE_REPO_URL": source.Get("repoURL").String(),
		"ARGOCD_APP_SOURCE_TARGET_REVISION": source.Get("targetRevision").String(), "$": "$",
		"ARGOCD_APP_REVISION": "revision", "ARGOCD_APP_REVISION_SHORT": "revision", "ARGOCD_APP_REVISION_SHORT_8": "revision",
	}
	return os.Expand(text, func(name string) string { return environment[name] })
}
