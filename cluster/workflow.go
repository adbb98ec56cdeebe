package cluster

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/life/life/rule"
	"github.com/life/life/soup"
)

// span is some of a seed's soups.
type span struct {
	Seed       string
	Rule       rule.Rule
	First, End int64
}

// plan is what is left of a search, and the results of the rest.
type plan struct {
	span
	Batch    int64
	InFlight int
	Done     packed
}

// A run starts no batch beyond these. With the most batches in flight still to
// land, that stays well below Temporal's 51,200 events and 50 MB.
const (
	mostEvents       = 16_000
	mostHistoryBytes = 16 << 20
)

// searchWorkflow keeps a bounded number of batches in flight and merges their
// results. When its history is long, it lets those land and continues as new.
func searchWorkflow(ctx workflow.Context, p plan) (packed, error) {
	results, err := p.Done.unpackOr(p.span)
	if err != nil {
		return nil, err
	}
	if err := workflow.SetQueryHandler(ctx, progressQuery, func() (int64, error) { return results.Soups, nil }); err != nil {
		return nil, err
	}
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 7 * 24 * time.Hour, // the heartbeat is what finds a dead worker
		HeartbeatTimeout:    10 * time.Second,
		RetryPolicy:         &temporal.RetryPolicy{MaximumInterval: 10 * time.Second},
	})
	selector, inFlight := workflow.NewSelector(ctx), 0
	land := func(future workflow.Future) {
		inFlight--
		var batch packed
		if err = future.Get(ctx, &batch); err == nil {
			err = batch.mergeInto(results)
		}
	}
	for first := p.First; err == nil; selector.Select(ctx) {
		info := workflow.GetInfo(ctx)
		long := p.First > first && (info.GetCurrentHistoryLength() > mostEvents || info.GetCurrentHistorySize() > mostHistoryBytes)
		for ; !long && inFlight < p.InFlight && p.First < p.End; inFlight++ {
			batch := p.span
			batch.End = p.First + min(p.Batch, p.End-p.First)
			p.First = batch.End
			selector.AddFuture(workflow.ExecuteActivity(ctx, activityName, batch), land)
		}
		if inFlight == 0 {
			return finishRun(ctx, p, results)
		}
	}
	return nil, err
}

func finishRun(ctx workflow.Context, p plan, results *soup.Results) (packed, error) {
	var err error
	if p.Done, err = pack(results); err != nil || p.First == p.End {
		return p.Done, err
	}
	return nil, workflow.NewContinueAsNewError(ctx, workflowName, p)
}
