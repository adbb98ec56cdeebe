package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/life/life/internal/memory"
	"github.com/life/life/internal/quad"
	"github.com/life/life/rule"
)

// Method is a way to advance.
type Method uint8

// The methods.
const (
	Auto Method = iota
	Tiles
	CountMap
	HashLife
)

// Settings are the options of Advance.
type Settings struct {
	Method   Method
	Threads  int // 0 for all
	Limit    memory.Limit
	Progress func(done float64)
	// CountMapStep advances a world by one generation without counting it, if Method is CountMap.
	CountMapStep func(*World, *memory.Limit) error
	// MustFit keeps the world to what a Board can hold.
	MustFit bool
}

// Configure applies options to settings.
func Configure[Option ~func(*Settings)](s Settings, options []Option) Settings {
	if len(options) == 0 {
		return s // and allocates nothing
	}
	configured := new(Settings)
	*configured = s
	for _, apply := range options {
		apply(configured)
	}
	return *configured
}

// journey is one call of Advance.
type journey struct {
	*World
	Settings
	ctx       context.Context
	total     float64
	remaining big.Int
	scratch   big.Int

	spareTree *quad.Tree // out of date, but with futures worth keeping
	pinnedAt  *big.Int   // the generation that the tree has pinned, if any
	noTree    bool       // HashLife cannot do it
	noTiles   bool       // tiles cannot do it
	cycles    cycleFinder
}

// errSwitch asks for the other method.
var errSwitch = errors.New("switch method")

// Advance moves the world on by n generations. Whatever the error, it is left whole at some generation.
func (w *World) Advance(ctx context.Context, n *big.Int, s Settings) error {
	j := w.journey
	if j == nil {
		j = new(journey)
		w.journey = j
	}
	j.scratch.Add(&w.generation, n)
	switch {
	case n.Sign() < 0:
		return fmt.Errorf("cannot advance by %s generations: Life does not run backward", n.String())
	case s.Method > HashLife || s.Threads < 0 || s.Limit < 0:
		return errors.New("the engine is unknown, or the number of threads or the memory limit is negative")
	case j.scratch.BitLen() > MaxGenerationBits:
		return fmt.Errorf("generations are limited to 2^%d", MaxGenerationBits)
	case s.MustFit && !j.scratch.IsInt64():
		return fmt.Errorf("generation %s is %w", j.scratch.String(), ErrTooLarge)
	}
	*j = journey{World: w, Settings: s, ctx: ctx, remaining: *j.remaining.Set(n), scratch: j.scratch}
	j.Limit = cmp.Or(s.Limit, w.defaultLimit)
	j.total = j.left()
	j.noTree = w.rule.Grid() != rule.Grid{} || s.Method == Tiles || s.Method == CountMap
	j.noTiles = s.Method == HashLife && !j.noTree
	err := j.travel()
	if s.Limit == 0 {
		w.defaultLimit = j.Limit
	}
	*j = journey{remaining: j.remaining, scratch: j.scratch}
	if err != nil {
		return fmt.Errorf("stopped at generation %s: %w", w.generation.String(), err)
	}
	return nil
}

func (j *journey) travel() (err error) {
	onTree := !j.noTree && (j.noTiles || j.tree != nil && j.store.Load() == nil)
	if onTree {
		j.adoptTree()
	}
	for ; j.remaining.Sign() > 0; onTree = !onTree {
		if onTree {
			err = j.onTree()
		} else {
			err = j.onTiles()
		}
		if !errors.Is(err, errSwitch) {
			break
		}
		err = nil
	}
	return j.unpin(err)
}

// unpin takes a Board whose tree has outgrown it back to where it last fitted.
func (j *journey) unpin(err error) error {
	if j.pinnedAt == nil || j.tree == nil {
		return err
	}
	if misfit := j.CellsFit(&j.Limit); misfit != nil {
		if err == nil {
			err = fmt.Errorf("generation %s is %w", j.generation.String(), tooLarge(misfit))
		}
		j.tree.Restore()
		j.generation.Set(j.pinnedAt)
	}
	j.tree.Unpin()
	return err
}

// left returns the remaining generations, roughly.
func (j *journey) left() float64 {
	if j.remaining.IsInt64() {
		return float64(j.remaining.Int64())
	}
	left, _ := j.remaining.Float64()
	return min(left, math.MaxFloat32)
}

// atMost returns the remaining generations, or n if that is less.
func (j *journey) atMost(n int64) int64 {
	if j.remaining.IsInt64() {
		return min(n, j.remaining.Int64())
	}
	return n
}

// gained records progress.
func (j *journey) gained(n *big.Int) {
	j.generation.Add(&j.generation, n)
	j.remaining.Sub(&j.remaining, n)
	if j.Progress != nil {
		j.Progress(1 - j.left()/j.total)
	}
}

// Step advances a world that fits by one generation.
func (w *World) Step() {
	unlimited := memory.Limit(math.MaxInt64)
	_, _ = w.Edit().Run(context.Background(), 1, 0, &unlimited) // neither can end
	w.generation.Add(&w.generation, big.NewInt(1))
}
