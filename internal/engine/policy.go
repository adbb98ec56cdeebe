package engine

// ledger is what the choice between tiles and HashLife rests on. Work is in
// rough nanoseconds, counted and never timed, so the choice is the same on every run.
//
// Tiles cost much the same from one generation to the next. HashLife's cost
// cannot be foreseen, so it is tried with a stake, earns what tiles would have
// cost for each generation that it gains, and is dropped when its purse is empty.
type ledger struct {
	rate     float64 // the work of one generation on tiles
	tileWork float64 // all that tiles have done
	losses   float64 // the stakes that HashLife has lost
	purse    float64

	longestLeg int // the exponent at which the next call on the same tree can begin
}

const (
	// conversionWork is the cost, for each tile, of going to the tree and back.
	conversionWork = 1500
	// smallestStake covers the setting up of a tree.
	smallestStake = 150_000
)

// stake returns the work to risk on HashLife now, or 0 to stay with tiles. In all,
// HashLife may lose a share of what tiles have done, and a smaller share of what they have left to do.
func (l ledger) stake(remaining float64, tiles int) float64 {
	stake := min(l.tileWork, remaining*l.rate/8) - l.losses
	// Each stake is larger than those before it together, so that failures stay few.
	if stake < max(l.losses, smallestStake+2*conversionWork*float64(tiles)) {
		return 0
	}
	return stake
}
