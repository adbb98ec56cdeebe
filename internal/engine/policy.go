package engine

// ledger is what the choice between tiles and HashLife rests on. Work is in
// rough nanoseconds, counted and never timed, so the choice is the same on every run.
//
// Tiles cost much the same from one generation to the next. HashLife's cost
// cannot be foreseen, so it is tried with a stake, earns what tiles would have
// cost for each generation that it gains, and is dropped when its purse is empty.
type ledger struct {
	rate            float64 // the work of one generation on tiles
	tileWork        float64 // all that tiles have done
	tileGenerations float64
	losses          float64 // the stakes that HashLife has lost
	purse           float64

	firstPopulation int64
	thriving        bool // the population has kept up with the first that was seen

	longestLeg int // the exponent at which the next call on the same tree can begin
}

const (
	// conversionWork is the cost, for each tile, of going to the tree and back.
	conversionWork = 1500
	// smallestStake covers the setting up of a tree.
	smallestStake = 400_000
	headStart     = 30_000_000
)

func (l *ledger) notePopulation(population int64) {
	if l.thriving = l.firstPopulation > 0 && population >= l.firstPopulation-l.firstPopulation/32; l.firstPopulation == 0 {
		l.firstPopulation = population
	}
}

// stake returns the work to risk on HashLife now, or 0 to stay with tiles. In all,
// HashLife may lose what tiles have done, but only a small share of what they have left to do.
func (l *ledger) stake(remaining float64, tiles int) float64 {
	stake := min(l.tileWork, remaining*l.rate/64)
	// Chaos mostly burns down. What does not is mostly regular, but HashLife takes a while to learn it.
	if l.thriving && l.tileWork > smallestStake {
		rise := max(l.rate-l.tileWork/l.tileGenerations, 0) / l.tileGenerations
		stake = max(min(l.tileWork, remaining*l.rate/8), min(remaining*(l.rate+rise*remaining)/2, headStart))
	}
	// Each stake is larger than those before it together, so that failures stay few.
	if stake -= l.losses; stake < max(2*l.losses, smallestStake+2*conversionWork*float64(tiles)) {
		return 0
	}
	return stake
}
