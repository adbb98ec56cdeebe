package policy

import "github.com/life/life/internal/engine/cost"

// A long run on tiles has three ways to save work: it can lift lone ships off the board, let oscillators
// sleep, or follow signals. Each has a cost of its own, and this file and ash.go say when that is worth paying.

// LongRun is the fewest generations in which a saving can earn back its cost.
const LongRun = 168

// IsLongRun reports whether a run of so many generations should look for savings.
func IsLongRun(generations int64) bool { return generations >= LongRun }

// ShipSearch says when to look for lone ships. The zero value looks at once.
type ShipSearch struct {
	next, wait int64
	account    ShipAccount
	// Paying says that ships are worth watching while they are on the board too.
	Paying bool
}

// ShipAccount is the work of a run so far: all of it, what went on ships, and what lifting them has saved.
type ShipAccount struct {
	Work, Spent, Saved int64
	Found              int64 // ships
	Known, Awake       int   // ships, and tiles, at its end
}

// A search costs about as much as a pass, so on a large board it becomes rare where it finds little. These are in generations.
const oftenSearched, seldomSearched = 56, 3584

// Due reports whether to search at a generation of a run that ends at another.
func (s ShipSearch) Due(generation, end int64) bool {
	return generation >= s.next && end-generation >= oftenSearched
}

// After returns the search that follows one. It comes later and later while ships cost a noticeable share more than they save.
func (s ShipSearch) After(generation int64, now ShipAccount) ShipSearch {
	const noticeable, fewShips = 32, 4 * (cost.AdmitShip + cost.MoveShip)
	spent := now.Spent - s.account.Spent
	// A close stream leaves the board only once all its ships are known, which takes a few searches.
	paying := s.wait == 0 || now.Known > now.Awake && generation < 6*oftenSearched || spent-(now.Saved-s.account.Saved) < (now.Work-s.account.Work)/noticeable+fewShips
	wait := min(4*s.wait, seldomSearched)
	if paying {
		wait = max(s.wait/2, oftenSearched)
		// A new ship keeps a tile or two awake until it is found, which on a large board is less than a search costs.
		const tilesPerSearch = 16
		if fruitless := (now.Found-s.account.Found)*s.wait < int64(now.Awake); fruitless && s.wait > 0 {
			wait = min(2*s.wait, oftenSearched*int64(1+now.Awake/tilesPerSearch), seldomSearched)
		}
	}
	return ShipSearch{generation + wait, wait, now, paying}
}

// Pause returns the search for the next run, of one that ends at a generation.
func (s ShipSearch) Pause(generation int64, whole ShipAccount) ShipSearch {
	return ShipSearch{next: s.next - generation, wait: s.wait, Paying: s.Paying || whole.Saved > whole.Spent}
}

// Resume returns the search with which a run begins. It keeps waiting only if it may, and if ships did not pay in the last.
func (s ShipSearch) Resume(mayWait bool) ShipSearch {
	if s.Paying || !mayWait {
		return ShipSearch{}
	}
	return s
}

// RateWithStreams corrects the work of a generation on tiles, which was estimated from so many restless leaves.
// Where nearly all of those are sparse, they are taken to be streams of ships, which will be lifted.
func RateWithStreams(rate, restless, sparse float64, generations float64) float64 {
	// Ships come back to the board at the ends of their streams, and wake tiles there.
	const nearlyAll, onBoard = 0.875, 1.0 / 128
	if sparse <= nearlyAll*restless {
		return rate
	}
	return min(rate, rate*(1-sparse/restless+onBoard)+sparse*cost.SetUpShip/max(generations, 1))
}

// ShouldLookForSignals reports whether to look at all of so many tiles, under a rule that sees states, is little beside visiting some for so many generations.
func ShouldLookForSignals(tiles, awake int, generations int64) bool {
	const share = 16
	return generations >= SampleInterval && float64(awake)*float64(generations)*cost.CellByCell > share*float64(tiles*cost.SearchTile+awake*cost.Patch)
}

// cellsPerChange is about how many must be decided for each that changes.
const cellsPerChange = 4

// SignalsPay reports whether to follow so many changes is cheaper than to visit so many tiles.
func SignalsPay(changes, tiles int) bool {
	return int64(changes)*cellsPerChange*(cost.DecideCell-cost.DecideInTile) <= int64(tiles)*cost.CellByCell
}

// RateWithSignals corrects the work of a generation on tiles, under a rule that sees states, for a pattern of which so many cells change.
func RateWithSignals(rate, changes float64) float64 {
	return min(rate+changes*cellsPerChange*cost.DecideInTile, cost.Signals+changes*cellsPerChange*cost.DecideCell)
}

// ShipsMayEnd reports whether to lift ships that are on course for each other. Each that must be put back for that reason costs a look at all the rest.
func ShipsMayEnd(known, awakeTiles int) bool {
	const shipsPerTile = 16
	return known <= shipsPerTile*awakeTiles
}
