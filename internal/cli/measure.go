package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/live"
	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/result"
)

func (a *app) measureCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "measure [PATH]...",
		Short: "Turn the start times of running Pods into settings",
		Long: `Measure reads how long each workload's Pods took to start, from a cluster or a dump, and prints that
as settings. With --write they are merged into .rollcast.yaml, so that a pipeline without a cluster
has real times.

The settings go to standard output, and the figures behind them to standard error.`,
		Example: `  rollcast measure --live -A --write   # store them for every workload
  rollcast measure --live deploy/web
  rollcast measure dump.yaml`,
	}
	write := command.Flags().Bool("write", false, "merge them into the settings file, or create it")
	s := addCommonFlags(command, "name every workload that is left out")
	for _, aboutForecasts := range []string{"startup", "shutdown", "pod-start", "replicas", "node-count", "zone-count"} {
		cobra.CheckErr(command.Flags().MarkHidden(aboutForecasts))
	}
	s.live.plan = func() (live.Need, bool) { return 0, false }
	s.createsConfig = write
	command.RunE = func(command *cobra.Command, paths []string) error {
		manifests, err := a.load(command, s, paths)
		if err != nil {
			return err
		}
		measure, err := manifests.Measure()
		if err != nil {
			return err
		}
		toStderr := func(_ io.Writer, measure *result.Measure, options text.Options) error {
			options.Colour = a.usesColour(s.colour, a.streams.Err)
			return text.Measure(a.streams.Err, measure, options)
		}
		if err := finish(a, s, measure, measure.Header, false, toStderr, report.Forecasts{}); err != nil {
			return err
		}
		starts := startsOf(measure, s.options.Namespace != "")
		switch {
		case *write:
			return a.writeStarts(s.options.Config, s.config, starts)
		case s.output.value != "text":
			return nil
		}
		settings, err := config.WithStarts(nil, starts, nil)
		if err == nil {
			_, err = a.streams.Out.Write(settings)
		}
		return err
	}
	return command
}

// startsOf leaves the namespace out where the whole input shows that the name is enough, as manifests often have none.
func startsOf(measure *result.Measure, ofOneNamespace bool) []config.Start {
	var starts []config.Start
	for _, w := range measure.Workloads {
		if w.Startup != "" {
			starts = append(starts, config.Start{
				Object: w.Object, Container: w.Container, Startup: w.Startup,
				SharesName: w.SharesName, NamesNamespace: w.SharesName || ofOneNamespace,
			})
		}
	}
	return starts
}

// settingsToRead is the file in force. One that is named and is yet to be created is none.
func (s *commonFlags) settingsToRead(paths []string) *rollcast.File {
	file := source.Config(s.config, paths)
	if file != nil && s.createsConfig != nil && *s.createsConfig && errors.Is(file.Err, fs.ErrNotExist) {
		return nil
	}
	return file
}

// writeStarts changes the settings file that was read. Without one it creates the named one, or one in the working folder.
func (a *app) writeStarts(read *rollcast.File, named string, starts []config.Start) error {
	file := cmp.Or(read, &rollcast.File{Name: cmp.Or(named, config.FileName)})
	if len(starts) == 0 {
		a.notify(file.Name + " was not written: there is no start time to store")
		return nil
	}
	merged, err := config.WithStarts(file.Data, starts, rules.IDs())
	err = cmp.Or(file.Err, err)
	switch {
	case err != nil:
	case bytes.Equal(merged, file.Data):
		a.notify(file.Name + " already has these times")
		return nil
	case read == nil:
		err = a.uninterrupted(func() error { return source.Create(file.Name, merged) })
	default:
		err = a.uninterrupted(func() error { return source.Replace(*file, merged) })
	}
	if err != nil {
		return fmt.Errorf("%s was not written: %w", file.Name, err)
	}
	a.notify("wrote " + file.Name)
	return nil
}
