package census

import "github.com/life/life/internal/engine/world"

// Parts returns the apgcode of each object that evolves independently in a pattern that repeats as a whole with this period.
// The list must not be changed.
func (f *Sifter) Parts(whole *world.World, period int64) ([]string, error) {
	o, err := f.orbitOf(appendShape(nil, whole), period)
	if o == nil {
		return nil, err
	}
	if o.codes == nil {
		err = f.identify(o)
	}
	return o.codes, err
}
