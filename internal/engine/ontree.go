package engine

import (
	"errors"
	"math"
	"math/big"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/memory"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/tiles"
)

// firstExponent gives the first leg. A shorter one would cost about as much.
const firstExponent = 7

// adoptTree opens the books on a pattern that arrives as a tree.
func (j *journey) adoptTree() {
	if j.noTiles || j.ledger.purse > 0 {
		return
	}
	leaves := j.tree.Leaves()
	j.ledger.purse = smallestStake + conversionWork*leaves
	j.ledger.rate = j.tileRate(leaves)
}

func (j *journey) tileRate(restlessLeaves float64) float64 {
	// A tile is half as large again as a leaf, but a change on its border wakes another.
	const awakePerLeaf = 0.85
	rate := tiles.WorkPerGeneration(j.tree.Kernel(), awakePerLeaf*restlessLeaves)
	return rate / tiles.Speedup(rate, j.Threads)
}

// onTree advances in legs that double whenever what remains allows it. That keeps each in phase
// with the futures that the last ones left, and takes the short ones while the tree is shallow.
func (j *journey) onTree() error {
	if j.tree == nil {
		if j.tree = j.spareTree; j.tree == nil {
			j.tree = quad.New(kernel.New(j.rule, j.isa))
		}
		j.spareTree = nil
		j.tree.Load(j.Tiles())
		j.ledger.longestLeg = 0
	}
	if j.MustFit {
		j.tree.Pin()
		j.pinnedAt = new(big.Int).Set(&j.generation)
	}
	start := j.tree.Work()
	surveyed, surveyWork := start, int64(0)
	for rung := max(firstExponent, j.ledger.longestLeg); j.remaining.Sign() > 0; {
		exponent := min(rung, j.remaining.BitLen()-1)
		err := j.treeLeg(exponent)
		if err == nil {
			rung += 1 - int(j.remaining.Bit(rung))
			j.ledger.longestLeg = max(j.ledger.longestLeg, exponent)
			// Old winnings must not pay for a long losing run.
			j.ledger.purse = min(j.ledger.purse, j.ledger.losses+float64(j.tree.Work()-start)+conversionWork*j.tree.Leaves())
		}
		overBudget := errors.Is(err, quad.ErrBudget)
		const surveyShare = 8
		if overBudget || err == nil && !j.noTiles && j.tree.Work()-surveyed > surveyShare*surveyWork {
			before, rate := j.tree.Work(), j.ledger.rate
			j.survey()
			surveyed, surveyWork = j.tree.Work(), j.tree.Work()-before+smallestStake
			if overBudget && j.ledger.rate > 1.25*rate {
				continue
			}
		}
		if !j.noTiles && (overBudget || errors.Is(err, memory.ErrLimit)) {
			j.ledger.purse = 0
			if j.CellsFit(&j.Limit) == nil {
				j.noTree = !overBudget
				return errSwitch
			}
			if j.noTiles = true; overBudget {
				continue
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *journey) limits() quad.Limits {
	limits := quad.Limits{Memory: &j.Limit, Work: math.MaxInt64, OneThread: j.Threads == 1}
	if s := j.store.Load(); s != nil && !j.noTiles {
		limits.Reserved = int64(s.Bytes())
	}
	return limits
}

func (j *journey) treeLeg(exponent int) error {
	if err := j.ctx.Err(); err != nil {
		return err
	}
	limits, earnings := j.limits(), math.Ldexp(j.ledger.rate, min(exponent, 128))
	if j.noTiles {
		j.store.Store(nil)
	} else {
		limits.Work = int64(min(j.ledger.purse+earnings, math.MaxInt64/2))
	}
	before := j.tree.Work()
	err := j.tree.Step(j.ctx, exponent, limits)
	j.ledger.purse -= float64(j.tree.Work() - before)
	if err == nil {
		j.ledger.purse += earnings
		j.store.Store(nil)
		j.gained(j.scratch.Lsh(j.scratch.SetInt64(1), uint(exponent)))
	}
	return err
}

// survey estimates anew what tiles would cost, unless tiles have just shown it.
func (j *journey) survey() {
	if j.store.Load() != nil {
		return
	}
	if restless, err := j.tree.Restless(j.ctx, j.limits()); err == nil {
		j.ledger.rate = j.tileRate(restless)
	}
}
