package analyze

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/internal/apgcode"
	"github.com/life/life/internal/ash"
	"github.com/life/life/internal/geom"
	"github.com/life/life/internal/tiles"
)

// periodic describes a pattern that has just come back for the first time, by running one more period.
func (w *watcher) periodic(ctx context.Context, shift geom.Point) (r Report, err error) {
	r = Report{Kind: Oscillator, Period: w.generation, DX: shift.X, DY: shift.Y, MinPopulation: math.MaxInt64}
	if w.ashOnly {
		w.ash, err = w.sifter.Sift(ctx, w.cells, w.generation, ash.Effort{Period: r.Period, Gap: geom.MaxCoordinate})
		return r, err
	}
	coder := apgcode.NewCoder(apgcode.Symmetries(w.rule))
	later, ever, always := w.cells.Clone(), w.cells.Clone(), w.cells.Clone()
	var changes int64
	for range r.Period {
		population := w.cells.Population()
		r.MinPopulation, r.MaxPopulation = min(r.MinPopulation, population), max(r.MaxPopulation, population)
		if apgcode.CouldFit(population) {
			coder.Add(points(w.cells))
		}
		if err := w.step(ctx, later, 1); err != nil {
			return Report{}, err
		}
		changes += later.Differences(w.cells)
		if shift == (geom.Point{}) {
			ever.Combine(later, tiles.Union)
			always.Combine(later, tiles.Intersection)
		}
		if err := w.step(ctx, w.cells, 1); err != nil {
			return Report{}, err
		}
	}
	r.Heat = float64(changes) / float64(r.Period)
	switch {
	case shift != geom.Point{}:
		r.Kind, r.Speed = Spaceship, speed(shift, r.Period)
	case r.Period == 1:
		r.Kind = StillLife
	default:
		r.Volatility = 1 - float64(always.Population())/float64(ever.Population())
	}
	if code, ok := coder.Code(r.Period, r.MinPopulation, r.Kind == Spaceship); ok && w.rule.States() == 2 {
		r.Apgcode, r.Name = code, Name(code, w.rule)
	}
	return r, nil
}

func points(cells *tiles.Store) (all []geom.Point) {
	for p := range cells.Cells {
		all = append(all, p)
	}
	return all
}

func speed(shift geom.Point, period int64) string {
	x, y := max(shift.X, -shift.X), max(shift.Y, -shift.Y)
	far, near := max(x, y), min(x, y)
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)c/%d", far, near, period)
	}
	text, ratio := "c", big.NewRat(far, period)
	if ratio.Num().Int64() != 1 {
		text = ratio.Num().String() + text
	}
	if !ratio.IsInt() {
		text += "/" + ratio.Denom().String()
	}
	if near == 0 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}

// MarshalJSON keeps a zero that applies, such as the final population of a pattern that dies.
func (r Report) MarshalJSON() ([]byte, error) {
	type fields Report
	where := func(kind Kind, value *int64) *int64 {
		if r.Kind != kind {
			return nil
		}
		return value
	}
	return json.Marshal(struct {
		fields
		DX              *int64 `json:"dx,omitempty"`
		DY              *int64 `json:"dy,omitempty"`
		Lifespan        *int64 `json:"lifespan,omitempty"`
		FinalPopulation *int64 `json:"final_population,omitempty"`
	}{fields(r), where(Spaceship, &r.DX), where(Spaceship, &r.DY), where(Settles, &r.Lifespan), where(Settles, &r.FinalPopulation)})
}
