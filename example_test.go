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
