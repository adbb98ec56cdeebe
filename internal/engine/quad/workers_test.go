package quad

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/base/memory"
)

// BenchmarkWorkers counts what could cap the gain from many workers on a soup: results that are computed again, with and
// without collections, and the longest chain of results of which each needs the last. With so much work W and a chain
// of C, p workers that are never idle needlessly take at most W/p + C. The gain is the work of one worker over that.
func BenchmarkWorkers(b *testing.B) {
	const side, exponent = 2048, 11
	defer func(short int) { perTurn = short }(perTurn)
	perTurn = 1 << 14
	r, _ := soup(b, 4, side)
	chain := longestChain(b, r, exponent)
	for _, mebibytes := range []float64{4096, 48} {
		var alone Effort
		for _, threads := range []int{1, 2, 16, 64} {
			b.Run(fmt.Sprintf("%.0f MiB, %d workers", mebibytes, threads), func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
				var effort Effort
				for b.Loop() {
					r, _ := soup(b, 4, side)
					var err error
					effort, err = r.Step(Length{Exponent: exponent}, Limits{Budget: memory.Limit(mebibytes * (1 << 20)).Budget(b.Context()), Work: math.MaxInt64, Threads: threads})
					require.NoError(b, err)
				}
				if threads == 1 {
					alone = effort
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(effort.Nodes+effort.Leaps), "results")
				b.ReportMetric(float64(effort.Collections), "collections")
				b.ReportMetric(float64(chain), "chain")
				b.ReportMetric(float64(alone.Work)/float64(effort.Work/int64(threads)+chain*smallestTask), "gain")
			})
		}
	}
}

// longestChain returns how many results of a step must be computed one after another, however many workers there are.
func longestChain(b *testing.B, r Root, exponent int) int64 {
	later := r
	_, err := later.Step(Length{Exponent: exponent}, unlimited(1))
	require.NoError(b, err)
	w := acquire(&r)
	defer w.release()
	r = w.padded(r, max(r.level+2, exponent+3))
	w.begin(&attempt{ctx: b.Context(), exponent: exponent, generationsPerLeap: 16, batch: 1, threads: 1})
	finished := map[id]int64{0: 0}
	var finish func(squares []known, level int, start int64) int64
	finish = func(squares []known, level int, start int64) int64 {
		last := start
		for _, s := range squares {
			end, ok := finished[s.node]
			if !ok {
				// To compute a node again only looks up the squares that it needs, and leaves them in the frame.
				if end = start + 1; level > leafLevel+1 {
					f := w.frame(level)
					require.True(b, w.compute([]id{s.node}, f))
					ninths, fourths := slices.Clone(f.ninths), slices.Clone(f.fourths)
					end = finish(fourths, level-1, finish(ninths, level-1, start)) + 1
				}
				finished[s.node] = end
			}
			last = max(last, end)
		}
		return last
	}
	root := []known{w.know(r.id)}
	require.True(b, w.results(root, r.level))
	return finish(root, r.level, 0)
}
