package soup

import (
	"cmp"
	"slices"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/rule"
)

// How much Results keep. Each list holds the lowest numbers, or the longest
// lives, so it does not depend on the order in which soups were searched.
const (
	samplesKept   = 3
	longestKept   = 10
	unsettledKept = 10_000
)

// Results are the census of some of a seed's soups.
type Results struct {
	Seed string    `json:"seed"`
	Rule rule.Rule `json:"rule"`
	// Symmetry is the kind of soup, as [Symmetry.For] names it, or the name of the caller's own.
	Symmetry Symmetry `json:"symmetry"`
	// Soups counts those in Ranges, settled or not.
	Soups  int64   `json:"soups"`
	Ranges []Range `json:"ranges"`

	// Objects counts by apgcode, and Samples has the numbers of the first 3 soups that leave each.
	Objects map[string]int64   `json:"objects"`
	Samples map[string][]int64 `json:"samples"`
	// Longest has the 10 that took longest to settle, the longest first.
	Longest []Lifespan `json:"longest"`

	// Unsettled counts the soups that passed 65,536 generations or 20,000 cells
	// without settling. What grows in them counts in Objects under a "yl" or "zz_" code. UnsettledSoups has the first 10,000.
	Unsettled      int64   `json:"unsettled"`
	UnsettledSoups []int64 `json:"unsettled_soups"`
	// Uncounted has those of them that results of version 1 left out of Objects. A search that resumes counts them.
	Uncounted []int64 `json:"uncounted_soups,omitempty"`

	// Own has the soups that are named above, if they cannot be made again from their numbers. The command fills it in.
	Own map[int64]Own `json:"own_soups,omitempty"`
}

// Own is one of a user's own soups.
type Own struct {
	Source string `json:"source"` // where it was read, such as "soups.rle:17"
	RLE    string `json:"rle"`
}

// Named returns, in order, the numbers of the soups that are samples, among the longest-lived, or listed as unsettled.
func (r *Results) Named() []int64 {
	numbers := slices.Clone(r.UnsettledSoups)
	for _, samples := range r.Samples {
		numbers = append(numbers, samples...)
	}
	for _, l := range r.Longest {
		numbers = append(numbers, l.Soup)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// Range is the soups numbered from First up to but not including End.
type Range struct {
	First int64 `json:"first"`
	End   int64 `json:"end"`
}

// Lifespan is how many generations a soup takes to settle.
type Lifespan struct {
	Soup        int64 `json:"soup"`
	Generations int64 `json:"generations"`
}

func longestFirst(a, b Lifespan) int {
	return cmp.Or(cmp.Compare(b.Generations, a.Generations), cmp.Compare(a.Soup, b.Soup))
}

// NewResults returns the results of no soups, to merge others into.
func NewResults(seed string, r rule.Rule) *Results {
	return &Results{
		Seed: seed, Rule: r, Ranges: []Range{}, Objects: map[string]int64{}, Samples: map[string][]int64{},
		Longest: []Lifespan{}, UnsettledSoups: []int64{},
	}
}

// Merge adds the results of other soups of the same seed, rule and symmetry. The order of merges makes no difference.
func (r *Results) Merge(other *Results) error {
	if other == nil {
		return fault.New("the results to merge are nil")
	}
	if r.Seed != other.Seed || r.Rule != other.Rule {
		return fault.Errorf("cannot merge seed %q under %v into seed %q under %v", other.Seed, other.Rule, r.Seed, r.Rule)
	}
	if r.Symmetry.String() != other.Symmetry.String() {
		return fault.Errorf("cannot merge %v soups into %v soups", other.Symmetry, r.Symmetry)
	}
	all := slices.Concat(r.Ranges, other.Ranges)
	slices.SortFunc(all, func(a, b Range) int { return cmp.Compare(a.First, b.First) })
	ranges := []Range{}
	for _, next := range all {
		switch last := len(ranges) - 1; {
		case last < 0 || ranges[last].End < next.First:
			ranges = append(ranges, next)
		case ranges[last].End == next.First:
			ranges[last].End = next.End
		default:
			return fault.Errorf("cannot merge results that both count soup %d", next.First)
		}
	}
	r.Ranges = ranges
	r.add(other)
	return nil
}

// add is Merge without the ranges.
func (r *Results) add(other *Results) {
	if r.Objects == nil {
		r.Objects = map[string]int64{}
	}
	if r.Samples == nil {
		r.Samples = map[string][]int64{}
	}
	r.Soups += other.Soups
	r.Unsettled += other.Unsettled
	for code, count := range other.Objects {
		r.Objects[code] += count
		r.Samples[code] = best(r.Samples[code], other.Samples[code], samplesKept, cmp.Compare)
	}
	r.Longest = best(r.Longest, other.Longest, longestKept, longestFirst)
	r.UnsettledSoups = best(r.UnsettledSoups, other.UnsettledSoups, unsettledKept, cmp.Compare)
	r.Uncounted = best(r.Uncounted, other.Uncounted, unsettledKept, cmp.Compare)
	if len(r.Own)+len(other.Own) > 0 {
		kept := map[int64]Own{}
		for _, number := range r.Named() {
			if own := cmp.Or(r.Own[number], other.Own[number]); own != (Own{}) {
				kept[number] = own
			}
		}
		r.Own = kept
	}
}

func best[T any](kept, more []T, most int, order func(a, b T) int) []T {
	if len(more) == 0 {
		return kept
	}
	kept = slices.Concat(kept, more)
	slices.SortFunc(kept, order)
	kept = slices.CompactFunc(kept, func(a, b T) bool { return order(a, b) == 0 })
	return kept[:min(len(kept), most)]
}
