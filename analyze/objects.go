package analyze

import (
	"cmp"
	"context"
	"iter"
	"math/big"

	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/study/census"
	"github.com/life/life/sparse"
)

// Census runs a copy of a board until it has settled, splits it into objects that
// evolve independently, and counts them by apgcode. An object too large for one
// counts under a class such as "ov_p30". The rule must have two states or be of Generations, with no finite grid.
func Census(ctx context.Context, b *sparse.Board, options ...CensusOption) (map[string]int64, error) {
	d, _, ash, _, err := divide(ctx, b, options)
	if err != nil {
		return nil, err
	}
	defer d.Return()
	objects := map[string]int64{}
	if err := d.Census(ash, func(code string) { objects[code]++ }); err != nil {
		return nil, err
	}
	return objects, nil
}

// Object is one of those that a [Census] counts.
type Object struct {
	Apgcode string
	Name    string // "" unless it is a common one
	// Cells is the object alone, where it lies in the pattern. Its Bounds are its position.
	Cells *sparse.Board
	// Course is nil unless the object is a ship, or if it is so far away that its course does not fit in 64 bits.
	Course *Course
}

// NoObject stands in place of an apgcode, under [Now], for a cluster of cells that is part of no object.
const NoObject = census.NoObject

// divide returns the groups that a pattern settles into, or under [Now] those that it consists of.
func divide(ctx context.Context, b *sparse.Board, options []CensusOption) (f *census.Sifter, start *world.World, ash *census.Ash, grows bool, err error) {
	s, budget, err := configure(ctx, options)
	if err != nil {
		return nil, nil, nil, false, err
	}
	if !s.now {
		d, start, ash, grows, err := settle(ctx, b, option.As[Option](options))
		if err != nil {
			return nil, nil, nil, false, err
		}
		return d.Sifter, start, ash, grows, nil
	}
	if start, err = countableNow(world.Of(b), budget); err != nil {
		return nil, nil, nil, false, err
	}
	f = census.BorrowSifter(start.Rule(), budget)
	ash, err = f.Standing(start, s.generations)
	return f, start, ash, false, err
}

// Objects lists what [Census] counts, in reading order, at the first generation at which the pattern has
// settled. For a pattern that has done so already, that is its present one.
func Objects(ctx context.Context, b *sparse.Board, options ...CensusOption) ([]Object, error) {
	var objects []Object
	budget := advance.Configure(options).Budget(ctx)
	for o, err := range EachObject(ctx, b, options...) {
		if err != nil {
			return nil, err
		}
		const bytesPerBoard = 1500
		budget = budget.Holding(bytesPerBoard + world.Of(o.Cells).Bytes())
		if err := budget.Check("the objects", 0); err != nil {
			return nil, err
		}
		objects = append(objects, o)
	}
	return objects, nil
}

// EachObject yields the [Objects] one at a time, and so needs far less memory. An error comes last.
func EachObject(ctx context.Context, b *sparse.Board, options ...CensusOption) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		d, start, ash, grows, err := divide(ctx, b, options)
		var lifespan int64
		if err == nil {
			defer d.Return()
		}
		if err == nil && grows {
			lifespan, err = d.Arrival(start, ash)
		} else if err == nil && ash.Generation > 0 {
			lifespan, _, err = d.Lifespan(start, ash)
		}
		if err == nil {
			names := map[string]string{}
			var failure error
			err = d.Objects(ash, lifespan, func(code string, cells *world.World) bool {
				var course *census.Course
				if code != NoObject {
					if course, failure = d.CourseOf(cells, lifespan); failure != nil {
						return false
					}
				}
				if _, ok := names[code]; !ok {
					names[code] = Name(code, cells.Rule())
				}
				cells.Generation().Add(start.Generation(), big.NewInt(lifespan))
				return yield(Object{code, names[code], world.Put(new(sparse.Board), cells), (*Course)(course)}, nil)
			})
			err = cmp.Or(err, failure)
		}
		if err != nil {
			yield(Object{}, err)
		}
	}
}
