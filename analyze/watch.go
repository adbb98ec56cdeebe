package analyze

import (
	"context"
	"math"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/internal/ash"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/tiles"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// watcher steps a pattern and follows its population, whose shape says what is worth testing.
type watcher struct {
	settings
	rule       rule.Rule
	start      *snapshot
	cells      *tiles.Store
	generation int64
	history    []int64 // recent populations, up to the present one

	sifter  *ash.Sifter
	ash     *ash.Ash
	ashOnly bool
	loop    *snapshot // on a finite grid, a generation that may come back
}

// snapshot is a generation to compare others with.
type snapshot struct {
	cells      *tiles.Store
	bounds     geom.Rect
	generation int64
}

func newWatcher(b *sparse.Board, options []Option) *watcher {
	start := (*engine.World)(b).Tiles()
	w := &watcher{rule: b.Rule(), start: &snapshot{cells: start, bounds: start.Bounds()}, cells: start.Clone()}
	for _, apply := range options {
		apply(&w.settings)
	}
	if w.work = math.Inf(1); w.generations <= 0 {
		w.generations, w.work = 1_000_000, 1e8
	}
	w.sifter = ash.NewSifter(w.rule, &w.limit)
	return w
}

// recurs reports whether cells are those of the snapshot, and how far they have moved.
func (s *snapshot) recurs(cells *tiles.Store, grid rule.Grid) (geom.Point, bool) {
	if cells.Population() != s.cells.Population() {
		return geom.Point{}, false
	}
	bounds := cells.Bounds()
	shift := bounds.Min.Sub(s.bounds.Min)
	free := (shift.X == 0 || grid.Width == 0) && (shift.Y == 0 || grid.Height == 0)
	return shift, free && bounds.Size() == s.bounds.Size() && s.cells.Matches(cells, shift)
}

func (w *watcher) step(ctx context.Context, cells *tiles.Store, n int64) error {
	_, err := cells.Run(ctx, n, 0, &w.limit)
	return err
}

func (w *watcher) classify(ctx context.Context) (Report, error) {
	if w.cells.Population() == 0 && w.rule.Next(0, 0) == 0 && !w.ashOnly {
		return Report{Kind: Empty}, nil
	}
	var settled Report
	for review := int64(32); w.generation < w.generations && w.work > 0; {
		if err := w.step(ctx, w.cells, 1); err != nil {
			return Report{}, err
		}
		w.generation++
		w.work -= float64(w.cells.Count())
		w.history = append(w.history, w.cells.Population())
		if shift, ok := w.start.recurs(w.cells, w.rule.Grid()); ok {
			return w.periodic(ctx, shift)
		}
		if w.loop != nil {
			if _, ok := w.loop.recurs(w.cells, w.rule.Grid()); ok {
				return w.enterLoop(ctx, w.generation-w.loop.generation)
			}
		}
		if w.generation < min(review, w.generations) && w.work > 0 || w.ash != nil {
			continue
		}
		review += review / 2
		report, err := w.review(ctx)
		// Ash that was there from the start, and keeps together, will come back as a whole.
		if report.Kind == Settles && report.Lifespan == 0 && !w.ashOnly && w.ash.Rigid() {
			settled = report
		} else if err != nil || report.Kind != "" {
			return report, err
		}
	}
	if settled.Kind != "" {
		return settled, nil
	}
	return Report{Kind: Unknown, Generations: w.generation}, nil
}

// review tests what the populations since the last review suggest.
func (w *watcher) review(ctx context.Context) (report Report, err error) {
	period, gain := trend(w.history)
	w.history = w.history[:0]
	finite := w.rule.Grid() != rule.Grid{}
	if finite {
		w.loop = &snapshot{w.cells.Clone(), w.cells.Bounds(), w.generation}
	}
	switch {
	case period == 0 || finite:
		return Report{}, nil
	case gain != 0:
		if ok, err := w.keepsGrowing(ctx, period, gain); !ok {
			return Report{}, err
		}
		return Report{Kind: Grows, Period: period, Growth: gain}, nil
	}
	if w.ash, err = w.sifter.Sift(ctx, w.cells, w.generation, ash.Effort{Period: w.generation / 2, Gap: w.generation / 2}); w.ash == nil {
		return Report{}, err
	}
	report.Kind = Settles
	if !w.ashOnly {
		report.Lifespan, report.FinalPopulation, err = w.sifter.Lifespan(ctx, w.start.cells, w.ash)
	}
	return report, err
}

// trend returns the shortest period over which the population always gains the same, or 0.
func trend(populations []int64) (period, gain int64) {
	change := func(i int) int64 { return populations[i+1] - populations[i] }
	n := len(populations) - 1
	if n < 1 {
		return 0, 0
	}
	// As in Knuth, Morris and Pratt, the longest border gives the shortest period.
	border := make([]int, n)
	for i := 1; i < n; i++ {
		k := border[i-1]
		for k > 0 && change(i) != change(k) {
			k = border[k-1]
		}
		if change(i) == change(k) {
			border[i] = k + 1
		}
	}
	const fewestRepeats = 3
	p := n - border[n-1]
	if fewestRepeats*p > n || populations[p] < populations[0] {
		return 0, 0
	}
	return int64(p), populations[p] - populations[0]
}

// keepsGrowing checks a trend with HashLife, ever further out, to beyond
// generation 2^80. By then whatever was on the board has had time to interfere.
func (w *watcher) keepsGrowing(ctx context.Context, period, gain int64) (bool, error) {
	const lastExponent = 80
	u := (*hashlife.Universe)(engine.New(w.rule, kernel.Fastest))
	(*engine.World)(u).Replace(w.rule, w.cells.Clone())
	want := big.NewInt(w.cells.Population())
	for exponent := range uint(lastExponent + 1) {
		want.Add(want, new(big.Int).Lsh(big.NewInt(gain), exponent))
		err := u.Advance(ctx, new(big.Int).Lsh(big.NewInt(period), exponent), sparse.WithMemoryLimit(int64(w.limit)))
		if err != nil || u.Population().Cmp(want) != 0 {
			return false, err
		}
	}
	return true, nil
}

// enterLoop finds the first generation that comes back after a period.
func (w *watcher) enterLoop(ctx context.Context, period int64) (Report, error) {
	behind, ahead := &snapshot{cells: w.start.cells.Clone()}, w.start.cells.Clone()
	err := w.step(ctx, ahead, period)
	for ; err == nil; behind.generation++ {
		behind.bounds = behind.cells.Bounds()
		if _, ok := behind.recurs(ahead, w.rule.Grid()); ok {
			return Report{Kind: Settles, Lifespan: behind.generation, FinalPopulation: ahead.Population()}, nil
		}
		if err = w.step(ctx, ahead, 1); err == nil {
			err = w.step(ctx, behind.cells, 1)
		}
	}
	return Report{}, err
}
