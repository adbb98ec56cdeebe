package cluster_test

import (
	"context"
	"fmt"
	"log"

	"go.temporal.io/sdk/client"

	"github.com/life/life/cluster"
)

// This needs a Temporal server on the same machine.
func Example() {
	c, err := client.Dial(client.Options{})
	if err != nil {
		log.Fatal(err)
	}
	worker := cluster.NewWorker(c, cluster.DefaultTaskQueue, 0)
	if err := worker.Start(); err != nil {
		log.Fatal(err)
	}
	results, err := cluster.Search(context.Background(), c, cluster.Request{Seed: "demo", Soups: 100_000}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Objects["xq4_153"], "gliders")
	worker.Stop()
}
