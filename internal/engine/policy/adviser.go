package policy

import "math/big"

// The engine asks for every choice through these two interfaces. Advice decides only how long a run takes:
// any advice at all gives the same cells, which a test shows by putting a random adviser in the policy's place.

// Adviser chooses the steps of a run. [Policy] is the real one.
type Adviser interface {
	// Begin is called at the start of each run.
	Begin(Start)
	// Next returns the next step, or false if no method is left.
	Next(remaining *big.Int) (Plan, bool)
	// Record is told what came of that step, and how many generations remain after it.
	Record(plan Plan, outcome Outcome, remaining *big.Int)
}

// Method is a way to advance.
type Method uint8

// The methods.
const (
	Auto Method = iota
	Tiles
	CountMap
	HashLife
	methods
)

// Start is how a run begins. All work is in the units of package cost.
type Start struct {
	Method    Method // Auto, or the one to force
	TilesOnly bool   // HashLife cannot run this rule
	OnTree    bool
	Size      float64 // the pattern's tiles or leaves
	TileRate  float64 // the work of a generation on tiles, if all of the pattern were changing
	Beyond    float64 // the generations of later runs, over which a turn of HashLife can pay
}

// Plan is one step.
type Plan struct {
	Method Method
	// Forced says that there is no choice to make, so nothing need be measured for it.
	Forced bool

	// Generations is the most that a step on tiles takes.
	Generations int64
	// Watch asks that step to look for a cycle, and Count to count the population.
	Watch, Count bool
	// Tiles advises that step. If it is nil, the board's own [Savings] does.
	Tiles TileAdviser

	// Exponent makes a step of HashLife 2^Exponent generations, and Work is the most that it may take before it gives up.
	// The step that ends a run may be lengthened, short of doubling, to take all that remains.
	Exponent int
	Work     float64
	// Survey asks HashLife to gain no generation, but to estimate the rate of tiles over the next Horizon generations.
	Survey  bool
	Horizon float64
}

// Outcome is what a step did.
type Outcome struct {
	Generations, Work float64
	Size              float64 // the tiles or leaves that the pattern has now, or 0 if they were not counted
	Population        float64 // if it was counted
	Rate              float64 // of tiles, as a survey or the end of a long step on them found it, or else 0
	Failed            bool    // this method cannot go on with this pattern
}

// TileAdviser chooses how a step on tiles saves work. [Savings] is the real one.
type TileAdviser interface {
	// IsLongRun reports whether a step of so many generations should look for savings at all.
	IsLongRun(generations int64) bool
	// ShouldFollow reports whether to look for signals now, and SignalsPay whether to follow so many changes in place of visiting so many tiles.
	ShouldFollow(*Activity) bool
	SignalsPay(changes, tiles int) bool
	// ShouldSleep returns a cycle in which to let oscillators sleep now, and ShouldWake reports whether to end it after so many passes.
	ShouldSleep(*Activity) (Cycle, bool)
	ShouldWake(passes int64, awakeTiles int) bool
	// Ships says what to do about ships in the next interval.
	Ships(*Activity) ShipAdvice
	// ShouldMap reports whether a map of so many tiles is cheaper than so many looks around single ships.
	ShouldMap(looks, tiles int) bool
}

// Activity is the state of a step on tiles, between two intervals.
type Activity struct {
	Done, End            int64 // generations
	Tiles, Awake, Edited int
	Work, VisitWork      int64 // of the step so far, and of one visit to one tile

	KnownShips, LiftedShips int
	FoundShips, ShipWork    int64 // in the step so far
}

// Cycle is a period in which tiles can sleep: so many passes, each of so many generations.
type Cycle struct{ Stride, Frames int }

// ShipAdvice is for one interval.
type ShipAdvice struct {
	// Search asks to look for new ships.
	Search bool
	// Watch keeps a ship known while it is on the board. Otherwise it becomes ordinary cells.
	Watch bool
	// MayEnd allows ships that are on course for each other to be known until they would meet.
	MayEnd bool
}
