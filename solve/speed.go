package solve

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/rules/automaton"
)

// Speed is a period, and how many cells a ship moves in that time along each axis. Both are 0 for what stays in place.
// An orthogonal ship flies north, and any other is sought in every direction.
type Speed struct{ Period, Forward, Sideways int }

// Period returns the speed of an oscillator, or with 1, of a still life.
func Period(generations int) Speed { return Speed{Period: generations} }

// ParseSpeed reads a ship's speed: c/4 or 2c/5, c/4d for a diagonal, or (2,1)c/6. A fraction is not reduced, so 2c/4 has period 4.
func ParseSpeed(text string) (Speed, error) {
	form := regexp.MustCompile(`^ ?(?:\( ?(\d+) ?, ?(\d+) ?\)|(\d+))? ?c(?: ?/ ?(\d+))? ?(o|orthogonal|d|diagonal)?$`)
	parts := form.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	if parts == nil || parts[1] != "" && parts[5] != "" {
		return Speed{}, fault.Errorf("%.40q is not a speed: want one such as c/4, 2c/5, c/4d for a diagonal, or (2,1)c/6", text)
	}
	number := func(choices ...string) int {
		n, _ := strconv.ParseInt(cmp.Or(choices...), 10, 32) // too large a number gives the largest, which check refuses
		return int(n)
	}
	s := Speed{Period: number(parts[4], "1"), Forward: number(parts[1], parts[3], "1"), Sideways: number(parts[2], "0")}
	if strings.HasPrefix(parts[5], "d") {
		s.Sideways = s.Forward
	}
	if s.Forward == 0 && s.Sideways == 0 {
		return Speed{}, fault.Errorf("a ship of speed %.40q does not move: ask for a period", text)
	}
	return s, s.check()
}

const longestPeriod = 1023

func (s Speed) check() error {
	switch far := max(s.Forward, s.Sideways); {
	case s.Period < 1:
		return fault.New("the period must be at least 1")
	case min(s.Forward, s.Sideways) < 0:
		return fault.New("a speed has no direction, so its cells must not be negative")
	case s.Period > longestPeriod:
		return fault.TooLarge("the period is over the limit of %d", longestPeriod)
	case far > s.Period:
		return fault.Errorf("%d cells in a period of %d is faster than light, which is one cell in each generation", far, s.Period)
	}
	return nil
}

// shifts lists the displacement of a period in each direction, the northmost first.
func (s Speed) shifts() (all []geom.Point) {
	first := geom.Point{X: int64(s.Sideways), Y: int64(s.Forward)}
	for o := range geom.Orientations {
		if o.OfSquares() {
			all = append(all, o.Apply(first))
		}
	}
	slices.SortFunc(all, geom.ReadingOrder)
	return slices.Compact(all)
}

// tooFast reports whether the births of a rule alone show that no ship has a shift.
//
// Measure how far a pattern reaches in some direction. In a generation it gains at most the lead that a newborn cell can
// have over all of its live neighbours, and a ship must gain what its shift does. For Life this gives c/2, and c/3 diagonally.
func tooFast(d *automaton.Definition, period int, shift geom.Point) bool {
	for direction := range geom.Square(2).Points {
		along := func(p geom.Point) int64 { return p.X*direction.X + p.Y*direction.Y }
		var gain int64
		for live := 1; live < automaton.LiveSets; live++ {
			if d.ByLive[live] == 0 {
				continue
			}
			lead := int64(geom.MaxCoordinate)
			for bit, neighbor := range geom.Around() {
				if live>>bit&1 != 0 {
					lead = min(lead, -along(neighbor))
				}
			}
			gain = max(gain, lead)
		}
		if along(shift) > gain*int64(period) {
			return true
		}
	}
	return false
}
