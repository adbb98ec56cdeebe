package census

import (
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
)

// NoObject stands in place of an apgcode for cells that repeat neither alone nor with any around them.
const NoObject = "zz_NO_OBJECT"

// Standing divides a pattern as it stands, whether or not its objects are about to collide.
func (f *Sifter) Standing(s *world.World, longest int64) (*Ash, error) {
	defer func(whole memory.Budget) { f.Budget = whole }(f.Budget)
	if err := f.reserveCells(s.Population(), s.Bytes()); err != nil {
		return nil, err
	}
	f.cells = appendShape(nil, s)
	groups := f.clusters()
	_, err := f.findOrbits(groups, 60)
	return &Ash{groups: groups}, err
}
