package kernel

import "unsafe"

// This file is the plain Go twin of the vector kernels' outer layer: it fills
// windows, has them evolved, and stores the result. Circuits always come this way.

const windowRows = 64

type window [windowRows]uint64

// Mask marks which cells of a visit's window may be alive.
type Mask [visitRows]uint64

// state returns the window that holds one bit of every cell's state.
func (k *Kernel) state(plane int) *window {
	if k.work == nil {
		k.allocate()
	}
	return (*window)(k.work[(slotState+plane)*windowRows:])
}

func (k *Kernel) allocate() {
	slots := slotState + k.planes
	if k.circuit != nil {
		slots = k.circuit.slots
	}
	k.earlier = make([]window, 2*k.planes)
	// A vector that straddles two cache lines costs double.
	const lineWords = 8
	work := make([]uint64, slots*windowRows+lineWords)
	k.work = work[-uintptr(unsafe.Pointer(&work[0]))/8%lineWords:]
	for row := range windowRows {
		k.work[slotOnes*windowRows+row] = ^uint64(0)
	}
}

// VisitWithin is Visit for one tile. If there is a mask, the cells outside it
// die in every generation, and no spills are reported.
func (k *Kernel) VisitWithin(t *Tiles, id uint32, generations int, mask *Mask) Report {
	now := t.Cells[id][t.Parity*k.planes:][:k.planes]
	next := t.Cells[id][(1-t.Parity)*k.planes:][:k.planes]
	for p := range k.planes {
		k.gather(k.state(p), t, id, t.Parity*k.planes+p)
		if generations > 1 {
			k.watch(&k.earlier[2*p], k.state(p))
		}
	}
	var report Report
	for generation := 1; generation <= generations; generation++ {
		toCome := generations - generation
		k.evolve(1, Margin-1-toCome, Margin+Height+1+toCome, visitRows)
		for p := range k.planes {
			w := k.state(p)
			if mask != nil {
				for y, allowed := range mask {
					w[y] &= allowed
				}
			} else if generations > 1 {
				if spills := k.watch(&k.earlier[2*p+generation%2], w); generation > 1 {
					report |= spills << spillShift
				}
			}
			switch toCome {
			case 2:
				k.replace(&next[p], w)
			case 1:
				start := now[p]
				report |= k.replace(&start, w) & (1 << Self)
			case 0:
				if report |= k.replace(&next[p], w); report&Occupied == 0 && now[p] != (Plane{}) {
					report |= Occupied
				}
			}
		}
	}
	return report
}

// watch copies a window to earlier, and reports in which tiles it changed, as far as one cell around its own.
func (k *Kernel) watch(earlier, w *window) Report {
	if k.isa != Portable {
		return watchVector(k.isa, earlier, w)
	}
	const above, below = Margin - 1, Margin + Height
	top, bottom, all := w[above]^earlier[above], w[below]^earlier[below], uint64(0)
	for y := Margin; y < below; y += 4 {
		all |= (w[y] ^ earlier[y]) | (w[y+1] ^ earlier[y+1]) | (w[y+2] ^ earlier[y+2]) | (w[y+3] ^ earlier[y+3])
	}
	copy(earlier[above:below+1], w[above:])
	return spills(top, all, bottom)
}

// spills returns the tiles that changes concern, given those in the row above a tile, beside it and below it.
func spills(top, all, bottom uint64) Report {
	across := func(row uint64) Report {
		return Report(row>>(Margin-1)&1 | min(row>>Margin&RowMask, 1)<<1 | row>>(Margin+Width)&1<<2)
	}
	return across(top) | across(all)<<3 | across(bottom)<<6
}

// gather fills a window with one plane of a tile and its margin.
func (k *Kernel) gather(w *window, t *Tiles, id uint32, plane int) {
	links := &t.Links[id]
	if k.isa != Portable {
		gatherVector(k.isa, w, t.Cells, links, plane)
		return
	}
	band := func(into []uint64, link, from int) {
		west := t.Cells[links[link]][plane][from:][:len(into)]
		middle := t.Cells[links[link+1]][plane][from:][:len(into)]
		east := t.Cells[links[link+2]][plane][from:][:len(into)]
		for i := range into {
			into[i] = west[i]>>(Width-Margin) | middle[i]<<Margin | east[i]<<(Width+Margin)
		}
	}
	band(w[:Margin], 0, Height-Margin)
	band(w[Margin:Margin+Height], 3, 0)
	band(w[Margin+Height:visitRows], 6, 0)
}

// replace copies a window's tile to a plane, and reports where that changed.
func (k *Kernel) replace(p *Plane, w *window) Report {
	if k.isa != Portable {
		return replaceVector(k.isa, p, w)
	}
	var cells uint64
	band := func(from, to int) (changed uint64) {
		for y := from; y < to; y++ {
			row := w[Margin+y] >> Margin & RowMask
			changed |= row ^ p[y]
			cells |= row
			p[y] = row
		}
		return changed
	}
	top, middle, bottom := band(0, Border), band(Border, Height-Border), band(Height-Border, Height)
	report := Reach(top, top|middle|bottom, bottom)
	if cells != 0 {
		report |= Occupied
	}
	return report
}

// Reach returns the tiles to wake for changes in the given columns of a tile's
// top border, of all its rows, and of its bottom border.
func Reach(top, all, bottom uint64) Report {
	across := func(columns uint64) Report {
		return Report(min(columns&(1<<Border-1), 1) | min(columns, 1)<<1 | min(columns>>(Width-Border), 1)<<2)
	}
	return across(top) | across(all)<<3 | across(bottom)<<6
}

func (k *Kernel) leapWindows(result []Leaf, square *[4][]Leaf, generations int) {
	for p := range k.planes {
		w := k.state(p)
		northWest, northEast, southWest, southEast := &square[0][p], &square[1][p], &square[2][p], &square[3][p]
		for y := range LeafSide {
			w[y] = uint64(northWest[y]) | uint64(northEast[y])<<LeafSide
			w[LeafSide+y] = uint64(southWest[y]) | uint64(southEast[y])<<LeafSide
		}
	}
	k.evolve(generations, MaxLeap, MaxLeap+LeafSide, windowRows)
	for p := range k.planes {
		w, leaf := k.state(p), &result[p]
		for y := range leaf {
			leaf[y] = uint32(w[MaxLeap+y] >> MaxLeap)
		}
	}
}

// evolve advances windows of so many rows, of which only those in [top, bottom) are wanted.
func (k *Kernel) evolve(generations, top, bottom, rows int) {
	if k.circuit == nil {
		evolveLife(k.state(0), generations, top, bottom)
		return
	}
	for range generations {
		k.circuit.step(k.isa, k.work, rows, top >= trimmedRows)
	}
}
