package rollcast_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/rollcast/rollcast"
)

func ExampleManifests_Check() {
	manifests, err := rollcast.LoadFS(os.DirFS("examples/shop"), rollcast.Options{Workload: "checkout"})
	if err != nil {
		log.Fatal(err)
	}
	check, err := manifests.Check(context.Background(), rollcast.CheckOptions{})
	if err != nil {
		log.Fatal(err)
	}
	container := check.Workloads[0].Containers[0]
	fmt.Printf("killed at %v to %v s; survives %s\n", container.StartBudget.Min, container.StartBudget.Max, container.SurvivesStartup)
	for _, finding := range check.Findings {
		fmt.Printf("%s:%d %s\n", finding.File, finding.Line, finding.Rule)
	}
	// Output:
	// killed at 20 to 31 s; survives sometimes
	// checkout.yaml:24 liveness-too-tight
	// checkout.yaml:18 shutdown-exceeds-grace
}

func ExampleManifests_Rollout() {
	manifests, err := rollcast.LoadFS(os.DirFS("examples/slow-rollout"), rollcast.Options{})
	if err != nil {
		log.Fatal(err)
	}
	forecast, err := manifests.Rollout(context.Background(), rollcast.RolloutOptions{Try: []string{"maxSurge=100%"}})
	if err != nil {
		log.Fatal(err)
	}
	r := forecast.Rollouts[0]
	fmt.Printf("%s in %d wave, with a peak of %d pods\n", r.Outcome, r.Waves, r.PeakPods)
	// Output: complete in 1 wave, with a peak of 6 pods
}

func ExampleLoad() {
	manifest := []byte("apiVersion: apps/v1\nkind: Deployment\nmetadata:\n\tname: web\n")
	manifests, err := rollcast.Load([]rollcast.File{{Name: "web.yaml", Data: manifest}}, rollcast.Options{})
	if err != nil {
		log.Fatal(err) // only for bad options
	}
	check, err := manifests.Check(context.Background(), rollcast.CheckOptions{})
	if err != nil {
		log.Fatal(err)
	}
	// No findings is an all-clear only if nothing is unread.
	for _, unread := range check.Unread {
		fmt.Printf("%s:%d: %s\n", unread.File, unread.Line, unread.Reason)
	}
	// Output: web.yaml:4: the line is indented with a tab
}

func ExampleManifests_Drain() {
	manifests, err := rollcast.LoadFS(os.DirFS("examples/endless-drain"), rollcast.Options{NodeCount: 3})
	if err != nil {
		log.Fatal(err)
	}
	drain, err := manifests.Drain(context.Background(), rollcast.DrainOptions{Nodes: []string{"node-1"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(drain.Outcome, drain.Blockers[0].Cause)
	// Output: blocked budget-allows-none
}

func ExampleManifests_Upgrade() {
	manifests, err := rollcast.LoadFS(os.DirFS("examples/surge-upgrade"), rollcast.Options{NodeCount: 6})
	if err != nil {
		log.Fatal(err)
	}
	upgrade, err := manifests.Upgrade(context.Background(), rollcast.UpgradeOptions{MaxSurge: "100%"})
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range upgrade.Workloads {
		if w.Down {
			fmt.Println(w.Name, "goes down:", w.Causes[0].Cause)
		}
	}
	// Output:
	// orders goes down: no-readiness-probe
	// payments goes down: selector-misses
}

func ExampleManifests_Status() {
	manifests, err := rollcast.LoadFS(os.DirFS("test/testdata/recordings/status-quota"), rollcast.Options{})
	if err != nil {
		log.Fatal(err)
	}
	status, err := manifests.Status(context.Background(), rollcast.StatusOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range status.Items {
		fmt.Printf("%s is %s: %s\n", item.Name, item.State, item.Reason)
	}
	// Output: app is stuck: a quota refuses its new pods
}

func ExampleManifests_Fix() {
	manifests, err := rollcast.LoadFS(os.DirFS("examples/restart-loop"), rollcast.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fix, err := manifests.Fix(context.Background(), rollcast.FixOptions{Rules: []string{"liveness-kills-startup"}})
	if err != nil {
		log.Fatal(err)
	}
	// Nothing is written: each file's new text is in its Data.
	fmt.Printf("%s: %s\n", fix.Files[0].Name, fix.Fixes[0].Summary)
	// Output: catalog.yaml: add a startup probe with the liveness check
}
