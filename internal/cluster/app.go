package cluster

import (
	"path"
	"slices"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/shell"
)

// App is a pod template with the application's own times.
type App struct {
	*manifest.Template
	// Main is the container that the times describe unless they name another. It is nil only in an invalid pod.
	Main *manifest.Container
	// Lead is the measured time from placement to the main process, with the image pull and any init containers. It may be nil.
	Lead  *config.Spread
	times []ownTimes
}

// ownTimes are those of the container of that name. They may be shared, and are never changed.
type ownTimes struct {
	name string
	*config.Times
}

var noTimes config.Times

// Times returns a container's own times, which must not be changed.
func (a App) Times(c *manifest.Container) *config.Times {
	for i := range a.times {
		if c != nil && a.times[i].name == c.Name {
			return a.times[i].Times
		}
	}
	return &noTimes
}

// WithStartup is the same pod with another start time for its main container.
func (a App) WithStartup(startup config.Time) App {
	times := *a.Times(a.Main)
	times.Startup = startup
	return a.withTimes(a.Main, &times)
}

// WithShutdown is the same pod with another shutdown time for its main container.
func (a App) WithShutdown(shutdown config.Time) App {
	times := *a.Times(a.Main)
	times.Shutdown = shutdown
	return a.withTimes(a.Main, &times)
}

func (a App) withTimes(c *manifest.Container, times *config.Times) App {
	if c != nil {
		a.times = slices.DeleteFunc(slices.Clone(a.times), func(own ownTimes) bool { return own.name == c.Name })
		a.times = append(a.times, ownTimes{c.Name, times})
	}
	return a
}

// WithTemplate is the same application under an edited template.
func (a App) WithTemplate(t *manifest.Template) App {
	return App{Template: t, Main: mainContainer(t), Lead: a.Lead, times: a.times}
}

// AsDeclared is the same pod without what was measured.
func (a App) AsDeclared() App {
	a.Lead = nil
	if a.Times(a.Main).Startup.Bound != nil {
		return a.WithStartup(config.Time{})
	}
	return a
}

var knownProxies = []string{"cloud-sql-proxy", "gce-proxy", "alloydb-auth-proxy", "envoy", "proxyv2", "pgbouncer", "oauth2-proxy"}

// IsKnownProxy reports whether a container runs a proxy that usually serves another container.
func IsKnownProxy(c *manifest.Container) bool {
	return slices.Contains(knownProxies, path.Base(c.Repository()))
}

func mainContainer(t *manifest.Template) *manifest.Container {
	if named := t.Container(t.Annotations.Get("kubectl.kubernetes.io/default-container").Value); named != nil && named.Role == manifest.Regular {
		return named
	}
	var first *manifest.Container
	for _, c := range t.Containers {
		if c.Role == manifest.Regular && !IsKnownProxy(c) {
			return c
		}
		if c.Role == manifest.Regular && first == nil {
			first = c
		}
	}
	return first
}

// app gives each container the first time found in: the flags, the settings file, the annotations, its command.
// The owner is what the settings are matched against.
func (c *Cluster) app(owner *manifest.Object, t *manifest.Template, flags *config.Times, annotated ...config.Annotated) App {
	app := App{Template: t, Main: mainContainer(t)}
	offer := func(name string, times *config.Times) {
		if times == nil || times.IsEmpty() {
			return
		}
		container := app.Main
		if name != "" { // a Pod can have a container that its template lacks
			container = &manifest.Container{Name: name}
		}
		if known := app.Times(container); known != &noTimes {
			merged := *known
			merged.FillIn(times)
			times = &merged
		}
		app = app.withTimes(container, times)
	}
	offer("", flags)
	for i := range c.Options.Config.Workloads {
		if entry := &c.Options.Config.Workloads[i]; entry.Matches(owner) {
			offer(entry.Container, &entry.Times)
		}
	}
	for _, source := range annotated {
		for _, container := range t.Containers {
			offer(container.Name, source.Times[container.Name])
		}
		offer("", source.Times[""])
	}
	for _, container := range t.Containers {
		deaf := Deafness(t, container)
		if (deaf == shell.Script || deaf == shell.Idles) && !app.Times(container).Shutdown.Written {
			never := config.Never(container.Entry.At)
			never.Inferred = true
			offer(container.Name, &config.Times{Shutdown: never, Accepting: never})
		}
	}
	return app
}

// Deafness is why SIGTERM does not stop a container, where nothing else in the pod makes up for that.
func Deafness(t *manifest.Template, c *manifest.Container) shell.Deafness {
	if c.Entry.Deafness == shell.Hears || c.Role == manifest.Init || t.SharesProcesses {
		return shell.Hears
	}
	if hook := c.PreStop; hook != nil && hook.Handler() != "sleep" && hook.Script.DoesMore {
		return shell.Hears // the hook may stop the process
	}
	return c.Entry.Deafness
}

// WorkOf is a workload's runtime and needs, from the same sources in the same order.
func (c *Cluster) WorkOf(w *Workload) config.Work {
	work := config.Work{Needs: c.Options.Needs[w.Name]}
	if c.Options.Only == nil || c.Options.Only(&w.Object) {
		work = work.Or(config.Work{Runtime: c.Options.Runtime, Needs: c.Options.Needs[""]})
	}
	for _, entry := range c.Options.Config.Workloads {
		if entry.Matches(&w.Object) {
			work = work.Or(entry.Work)
		}
	}
	return work.Or(c.annotated[&w.Object].Work)
}
