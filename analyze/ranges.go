package analyze

// An object does just the same under every rule that agrees with its own on the neighbourhoods that occur in its period.
// The least such rule has only the births and survivals that the object uses, and the greatest lacks only those that it must lack.
// The range is within the rule's family: the isotropic rules of the same grid, square or hexagonal, and the same number of states.

import (
	"fmt"
	"math/bits"
	"strings"
	"sync"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/rule"
)

// notation is how the isotropic rules of a grid are written.
type notation struct {
	neighbors rule.Neighbors
	suffix    string
	// letters are those that may follow each count, in the order in which they print. A dot stands for the count alone.
	letters []string
	// letterOf has, for each neighbourhood, a bit for its place among the letters of its count.
	letterOf [256]uint16
}

// notations has a notation for each number of symmetries that an isotropic rule can have: those of a square, and of a hexagon.
var notations = map[int]func() *notation{
	8:  newNotation(0xff, "", ". ce aceikn aceijknqry aceijknqrtwyz aceijknqry aceikn ce ."),
	12: newNotation(0xff&^(rule.NorthEast|rule.SouthWest), "H", ". . omp omp omp . ."),
}

func newNotation(neighbors rule.Neighbors, suffix, letters string) func() *notation {
	return sync.OnceValue(func() *notation {
		n := &notation{neighbors: neighbors, suffix: suffix, letters: strings.Fields(letters)}
		for count, letters := range n.letters {
			for i, letter := range letters {
				members := rule.MustParse(strings.TrimSuffix(fmt.Sprintf("B/S%d%c", count, letter), ".") + suffix)
				for live := range n.letterOf {
					n.letterOf[live] |= uint16(members.Next(1, rule.Neighbors(live))) << i
				}
			}
		}
		return n
	})
}

// notationOf returns the notation of a rule's family, or why its objects have no range of rules.
func notationOf(r rule.Rule) (n *notation, whyNot string) {
	d, isotropic := automaton.Of(r), notations[len(traits.Of(r).Symmetries())]
	switch {
	case r.Grid() != rule.Grid{}:
		return nil, "the grid is finite"
	case d.Range > 1:
		return nil, "the rule sees beyond the nearest cells"
	case !d.Decays():
		return nil, "the rule has states other than those of Generations"
	case d != d.Literal():
		return nil, "the rule has B0"
	case isotropic == nil:
		return nil, "the rule is not isotropic"
	}
	return isotropic(), ""
}

// transitions notes, for empty and for live cells, the neighbourhoods that a pattern has used.
// A dying cell of Generations has no choice, and counts as no neighbour.
type transitions [2][256]bool

func (t *transitions) note(s *world.World) {
	t[0][0] = true
	// A cell's block has a bit for each of the nine that is alive, in reading order. The middle one is its own.
	const dying = 1 << 9
	blocks := map[geom.Point]uint16{}
	for p, state := range s.Cells {
		if state > 1 {
			blocks[p] |= dying
			continue
		}
		for i := range int64(9) {
			blocks[p.Sub(geom.Point{X: i%3 - 1, Y: i/3 - 1})] |= 1 << i
		}
	}
	for _, block := range blocks {
		if block < dying {
			t[block>>4&1][block&0x0f|block>>1&0xf0] = true
		}
	}
}

// rules returns the least and the greatest rule that agree with a rule on the neighbourhoods that were used.
func (n *notation) rules(r rule.Rule, used *transitions) (least, greatest string) {
	var low, high [2][]byte // births, and survivals
	for state := range used {
		var lives, dies [9]uint16
		for i, occurs := range used[state] {
			live := rule.Neighbors(i) & n.neighbors
			switch count := bits.OnesCount8(uint8(live)); {
			case !occurs:
			case r.Next(uint8(state), live) == 1:
				lives[count] |= n.letterOf[live]
			default:
				dies[count] |= n.letterOf[live]
			}
		}
		for count := range n.letters {
			low[state], high[state] = n.appendCount(low[state], count, lives[count]), n.appendCount(high[state], count, ^dies[count])
		}
	}
	if r.States() > 2 {
		const form = "%s/%s/%d%s"
		return fmt.Sprintf(form, low[1], low[0], r.States(), n.suffix), fmt.Sprintf(form, high[1], high[0], r.States(), n.suffix)
	}
	const form = "B%s/S%s%s"
	return fmt.Sprintf(form, low[0], low[1], n.suffix), fmt.Sprintf(form, high[0], high[1], n.suffix)
}

// appendCount writes a count as a rule prints it: with the shorter of the letters that it has and those that it lacks.
func (n *notation) appendCount(text []byte, count int, has uint16) []byte {
	letters := n.letters[count]
	present := bits.OnesCount16(has & (1<<len(letters) - 1))
	if present == 0 {
		return text
	}
	text = append(text, '0'+byte(count))
	if absent := len(letters) - present; absent == 0 {
		return text
	} else if absent+1 < present {
		text, has = append(text, '-'), ^has
	}
	for i := range len(letters) {
		if has>>i&1 != 0 {
			text = append(text, letters[i])
		}
	}
	return text
}
