package rollcast

import (
	"cmp"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/manifest"
)

// loader reads inputs under one set of options, so that edited and older versions compare with the first.
type loader struct {
	settings cluster.Options
	target   *forecast.Target
	reading  manifest.Options
	// stored is the cluster that the inputs are applied to, or nil.
	stored *manifest.Set
	// versionGiven is set once the user, the server or the stored Nodes have said which release it is.
	versionGiven bool
}

func newLoader(files []File, options Options) (l loader, inputs []document.Input, err error) {
	l.settings, l.target, err = options.parse()
	if err != nil {
		return l, nil, err
	}
	if options.Config != nil {
		l.settings.Config = config.Parse(options.Config.input(), l.settings.RuleIDs)
	}
	l.reading = manifest.Options{Version: l.settings.Version, Namespace: l.settings.Namespace}
	l.versionGiven = options.KubeVersion != ""
	if c := options.Cluster; c != nil {
		_, unreadable := manifest.ParseVersion(c.Version)
		l.versionGiven = l.versionGiven || unreadable == nil
		l.reading.Namespace = cmp.Or(l.reading.Namespace, c.Namespace)
		if len(files) == 0 {
			return l, inputsOf(c.Files), nil
		}
		l.stored, l.reading.Version = l.read(inputsOf(c.Files))
		l.settings.Version = l.reading.Version
		l.versionGiven = true
		l.stored.Files = 0
	}
	return l, inputsOf(files), nil
}

// read also returns the release that the inputs were read for.
func (l loader) read(inputs []document.Input) (*manifest.Set, manifest.Version) {
	if l.versionGiven {
		return admission.Load(inputs, l.reading), l.reading.Version
	}
	return admission.LoadForNodes(inputs, l.reading)
}

func (l loader) load(inputs []document.Input) (*forecast.Forecaster, error) {
	return l.forecasterOf(l.read(inputs))
}

func (l loader) forecasterOf(set *manifest.Set, version manifest.Version) (*forecast.Forecaster, error) {
	settings := l.settings
	settings.Version = version
	switch {
	case l.stored != nil:
		settings.Focus = set.Names()
		set = l.stored.With(set)
	case settings.Live != nil:
		set.Files = 0 // they only stand for the cluster
	case set.Snapshot != nil:
		settings.Live = &cluster.Live{Name: "snapshot", At: set.Snapshot.TakenAt, Omitted: set.Snapshot.Omitted, Only: set.Snapshot.Namespace}
	}
	return forecast.New(set, settings, l.target)
}

// beforeApplying is the cluster as it stands, with the focus on the objects that a forecast applies to it.
func (l loader) beforeApplying(applied *forecast.Forecaster) (*forecast.Forecaster, error) {
	settings := l.settings
	settings.Focus = applied.Focus()
	return forecast.New(l.stored, settings, l.target)
}
