package bounded

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/life/life/internal/kernel"
)

// Step advances the grid by one generation.
func (g *Grid) Step() { g.pass(1) }

// Advance moves the grid on by n generations. Once it repeats itself, which a
// finite board must, whole periods are skipped. If the call is cancelled, the
// grid is whole at the generation that the error and [Grid.Generation] give.
func (g *Grid) Advance(ctx context.Context, n int64) error {
	if n < 0 || n > math.MaxInt64-g.generation {
		return fmt.Errorf("cannot advance by %d generations from generation %d", n, g.generation)
	}
	// Brent's method needs one copy of the board. A leg is a multiple of the commonest periods.
	const leg = 12 * kernel.MaxStride
	var reference []kernel.Plane
	var since, patience int64
	watch := n > 8*leg && g.limit.Check("", 1.5*gridBytes(g.rows, g.columns, g.rule)) == nil
	for goal := g.generation + n; g.generation < goal; {
		if err := ctx.Err(); err != nil {
			return fmt.Errorf("stopped at generation %d: %w", g.generation, err)
		}
		stride := min((goal-g.generation-1)|1, kernel.MaxStride)
		g.pass(int(stride))
		switch since += stride; {
		case !watch || since%leg != 0:
		case patience > 0 && g.matches(reference):
			g.generation, watch = goal-(goal-g.generation)%since, false
		case since >= patience:
			reference = reference[:0]
			for id := range g.tiles.Cells {
				reference = append(reference, g.now(id)...)
			}
			since, patience = 0, 2*since
		}
	}
	return nil
}

func (g *Grid) matches(reference []kernel.Plane) bool {
	planes := g.kernel.Planes()
	for id := range g.tiles.Cells {
		if !slices.Equal(g.now(id), reference[id*planes:][:planes]) {
			return false
		}
	}
	return true
}

func (g *Grid) pass(stride int) {
	g.kernel.Visit(&g.tiles, g.inner, g.reports, stride)
	for _, id := range g.edge {
		left := int(id-1)%g.across*kernel.Width - kernel.Margin
		top := int(id-1)/g.across*kernel.Height - kernel.Margin
		columns := (uint64(1)<<min(g.columns-left, 64) - 1) &^ (1<<max(-left, 0) - 1)
		var inside kernel.Mask
		for y := max(-top, 0); y < min(len(inside), g.rows-top); y++ {
			inside[y] = columns
		}
		g.kernel.VisitWithin(&g.tiles, id, stride, &inside)
	}
	g.tiles.Parity ^= 1
	g.generation += int64(stride)
}
