package pattern

import (
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/rule"
)

// Summary is the figures of a pattern of any size. As JSON it is what "life run --json" prints.
type Summary struct {
	Rule       rule.Rule      `json:"rule"`
	Generation *big.Int       `json:"generation"`
	Population *big.Int       `json:"population"`
	Bounds     *hashlife.Rect `json:"bounds"` // nil if there is no live cell
}

// Summary returns the figures of the board or the universe, whichever is set.
func (p *Pattern) Summary() Summary {
	u := p.Universe
	if p.Board != nil {
		u = (*hashlife.Universe)(p.Board)
	} else if u == nil {
		u = new(hashlife.Universe)
	}
	s := Summary{Rule: u.Rule(), Generation: u.Generation(), Population: u.Population()}
	if bounds := u.Bounds(); s.Population.Sign() != 0 {
		s.Bounds = &bounds
	}
	return s
}
