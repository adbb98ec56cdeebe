package cluster

import (
	"context"

	"go.temporal.io/sdk/activity"

	"github.com/life/life/soup"
)

// searchBatch searches on one thread. Its heartbeats carry the results so far, and a retry goes on from those.
func searchBatch(ctx context.Context, batch span) (packed, error) {
	var earlier packed
	if activity.HasHeartbeatDetails(ctx) {
		if err := activity.GetHeartbeatDetails(ctx, &earlier); err != nil {
			return nil, err
		}
	}
	withEarlier := func(more *soup.Results) (packed, error) {
		all, err := earlier.unpackOr(batch)
		if err == nil {
			err = all.Merge(more)
		}
		if err != nil {
			return nil, err
		}
		return pack(all)
	}
	done, err := earlier.unpackOr(batch)
	if err != nil {
		return nil, err
	}
	first := batch.First + done.Soups
	rest, err := soup.Search(ctx, batch.Seed, batch.End-first, soup.WithRule(batch.Rule), soup.WithFirst(first), soup.WithThreads(1),
		soup.WithProgress(func(soFar *soup.Results) {
			details, _ := withEarlier(soFar) // without them a retry starts again, and meets the error below
			activity.RecordHeartbeat(ctx, details)
		}))
	if err != nil {
		return nil, err
	}
	return withEarlier(rest)
}
