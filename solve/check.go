package solve

// No method is trusted: what it reports is run forwards, and held to the description.

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/apgcode"
	"github.com/life/life/sparse"
)

// phase is the live cells of one generation, in reading order.
type phase []geom.Point

func sorted(cells []geom.Point) phase {
	return slices.SortedFunc(slices.Values(cells), geom.ReadingOrder)
}

func (p phase) moved(by geom.Point) phase {
	moved := make(phase, len(p))
	for i, cell := range p {
		moved[i] = cell.Add(by)
	}
	return moved
}

// shiftTo returns the move that makes p into another phase, if there is one. Neither may be empty.
func (p phase) shiftTo(other phase) (geom.Point, bool) {
	by := other[0].Sub(p[0])
	return by, slices.EqualFunc(p, other, func(a, b geom.Point) bool { return a.Add(by) == b })
}

// pack writes each cell as its step from the cell before.
func (p phase) pack() (packed []byte) {
	var last geom.Point
	for _, cell := range p {
		packed, last = binary.AppendVarint(binary.AppendVarint(packed, cell.X-last.X), cell.Y-last.Y), cell
	}
	return packed
}

// unpack is the reverse of pack. It returns nil for bytes that pack did not write.
func unpack(packed []byte) (p phase) {
	var at geom.Point
	for len(packed) > 0 {
		x, n := binary.Varint(packed)
		y, m := binary.Varint(packed[max(n, 0):])
		if at = at.Add(geom.Point{X: x, Y: y}); n <= 0 || m <= 0 || !geom.Square(1<<30).Contains(at) {
			return nil
		}
		p, packed = append(p, at), packed[n+m:]
	}
	return sorted(p)
}

var errAstray = errors.New("a pattern that was found does not fit the description")

// phases runs a pattern forwards, and returns the phases of its period, or errAstray if it is no answer.
func (d *description) phases(start phase) ([]phase, error) {
	for p, alive := range d.Sketch {
		if _, has := slices.BinarySearchFunc(start, p, geom.ReadingOrder); has != alive {
			return nil, errAstray
		}
	}
	cells, all := world.Of(d.board(start)), []phase{start}
	for d.holds(all[len(all)-1]) {
		cells.Step()
		var next phase
		for p := range cells.Cells {
			next = append(next, p)
		}
		if len(next) == 0 {
			break
		}
		slices.SortFunc(next, geom.ReadingOrder)
		shift, repeats := start.shiftTo(next)
		if repeats && len(all) == d.Period && slices.Contains(d.shifts, shift) {
			return all, nil
		} else if repeats || len(all) == d.Period {
			break
		}
		all = append(all, next)
	}
	return nil, errAstray
}

// holds reports whether a phase lies in the space, has the symmetry, and is not empty.
func (d *description) holds(p phase) bool {
	for _, cell := range p {
		if cell.X < 0 || cell.X >= int64(d.Width) || d.Height > 0 && (cell.Y < 0 || cell.Y >= int64(d.Height)) {
			return false
		}
		for _, o := range d.Symmetry {
			if _, has := slices.BinarySearchFunc(p, d.Image(o, cell), geom.ReadingOrder); !has {
				return false
			}
		}
	}
	return len(p) > 0
}

// counted returns the phase whose cells count towards the bound.
func (d *description) counted(phases []phase) phase {
	if d.Sketch != nil {
		return phases[0]
	}
	return slices.MinFunc(phases, func(a, b phase) int { return len(a) - len(b) })
}

// key is the same for two answers just if they count as one.
func (d *description) key(phases []phase) (least string) {
	if d.Sketch != nil {
		return string(phases[0].pack())
	}
	turned := slices.Clone(d.counted(phases))
	for _, p := range phases {
		if len(p) != len(turned) {
			continue
		}
		for _, o := range traits.Of(d.rule).Symmetries() {
			for i, cell := range p {
				turned[i] = o.Apply(cell)
			}
			slices.SortFunc(turned, geom.ReadingOrder)
			if key := string(turned.moved(geom.Point{}.Sub(turned[0])).pack()); least == "" || key < least {
				least = key
			}
		}
	}
	return least
}

func (d *description) apgcode(phases []phase) string {
	coder := apgcode.NewCoder(traits.Of(d.rule).Symmetries(), 2)
	for _, p := range phases {
		cells := make([]apgcode.Cell, len(p))
		for i, cell := range p {
			cells[i] = apgcode.Cell{Point: cell, State: 1}
		}
		coder.Add(cells)
	}
	code, _ := coder.Code(int64(d.Period), int64(len(phases[0])), d.shifts[0] != geom.Point{})
	return code
}

func (d *description) board(p phase) *sparse.Board {
	b := sparse.New(d.rule)
	for _, cell := range p {
		world.Of(b).Put(cell, 1, 1)
	}
	return b
}

// placed returns a phase as the caller gets it: where the sketch lies, or if it may have any length, from row 0 down.
func (d *description) placed(p phase) *sparse.Board {
	if d.Height == 0 {
		return d.board(p.moved(geom.Point{Y: -p[0].Y}))
	}
	return d.board(p.moved(d.corner))
}
