package kernel

// The portable kernel is plain Go. It fills a window for each plane, has them
// advanced one generation at a time, and compares each with the one two before.

import (
	"github.com/life/life/internal/engine/cost"
	"github.com/life/life/internal/engine/kernel/circuit"
	"github.com/life/life/internal/rules/automaton"
)

const windowRows = 2 * LeafSide

type window [windowRows]uint64

// stepFunc writes to the rows of to, from first up to end, the next generation of those of from.
type stepFunc func(to, from []window, first, end int)

type portable struct {
	rule    *automaton.Definition
	planes  int
	steps   [2]stepFunc // by phase; made on first use, with the windows
	history [3][]window
	decided int64 // cells, one by one
}

func newPortable(d *automaton.Definition) Kernel {
	k := &portable{rule: d, planes: d.Planes()}
	if d == automaton.Life {
		return portableLife{k}
	}
	return k
}

func (k *portable) Rule() *automaton.Definition { return k.rule }

func (k *portable) Planes() int   { return k.planes }
func (k *portable) Clone() Kernel { return newPortable(k.rule) }

func (k *portable) Cost() int64 {
	if !k.rule.HasCircuit() {
		return cost.CellByCell
	}
	return cost.PortableGate * int64(len(circuitOf(k.rule).Gates))
}

// generation returns the windows of a generation. They take turns, so only the last three are at hand.
func (k *portable) generation(n int) []window {
	if k.steps[0] == nil {
		k.steps = k.makeSteps()
		for i := range k.history {
			k.history[i] = make([]window, k.planes)
		}
	}
	return k.history[n%len(k.history)]
}

func (k *portable) makeSteps() [2]stepFunc {
	d := k.rule
	if !d.HasCircuit() {
		step := newCellwise(d, &k.decided).step
		return [2]stepFunc{step, step}
	}
	even := newInterpreter(circuitOf(d)).step
	if d.Alternates() {
		return [2]stepFunc{even, newInterpreter(circuit.Compile(d, 1)).step}
	}
	return [2]stepFunc{even, even}
}

func (k *portable) Visit(t *Tiles, pass Pass, ids []uint32, reports []Report) (moreWork int64) {
	k.decided = 0
	for i, id := range ids {
		reports[i] = k.visit(t, id, pass, nil)
	}
	return k.decided * cost.DecideInTile
}

func (k *portable) VisitWithin(t *Tiles, id uint32, generations int, mask *Mask) {
	k.visit(t, id, Pass{Generations: generations, InCycle: true}, mask)
}

func (k *portable) visit(t *Tiles, id uint32, pass Pass, mask *Mask) (report Report) {
	for p := range k.planes {
		gather(&k.generation(0)[p], t, id, p)
	}
	var top, all, bottom uint64
	for n := 1; n <= pass.Generations; n++ {
		toCome := pass.Generations - n
		k.steps[(t.Phase+n-1)%2](k.generation(n), k.generation(n-1), Margin-toCome, tileEnd+toCome)
		for p := range k.planes {
			w := &k.generation(n)[p]
			if mask != nil {
				for y, allowed := range mask {
					w[y] &= allowed
				}
			}
			if n >= 2 && toCome > 0 && !pass.InCycle {
				earlier := &k.generation(n - 2)[p]
				top, bottom = top|(w[Margin]^earlier[Margin]), bottom|(w[tileEnd-1]^earlier[tileEnd-1])
				for y := Margin; y < tileEnd; y++ {
					all |= w[y] ^ earlier[y]
				}
			}
		}
	}
	now, next := t.Now(id), t.Next(id)
	for p := range now {
		if !pass.comparesFrames() {
			report |= prepareStride(&next[p], &now[p], &k.generation(pass.Generations - 2)[p], &k.generation(pass.Generations - 1)[p])
		}
		report |= replace(&next[p], &k.generation(pass.Generations)[p])
	}
	return report | spills(top, all, bottom)
}

// tileEnd is the row of a window below the tile.
const tileEnd = Margin + Height

// spills reports the tiles that touch some changes, given the window's columns that changed in the tile's first row, in all and in its last.
func spills(top, all, bottom uint64) Report {
	return Reach(inner(top), inner(all), inner(bottom), 1) &^ (1 << Self) << spillShift
}

// gather fills a window with one plane of a tile and its margin.
func gather(w *window, t *Tiles, id uint32, plane int) {
	links := &t.Links[id]
	band := func(into []uint64, link, from int) {
		west := t.Now(links[link])[plane][from:][:len(into)]
		middle := t.Now(links[link+1])[plane][from:][:len(into)]
		east := t.Now(links[link+2])[plane][from:][:len(into)]
		for i := range into {
			into[i] = west[i]>>(Width-Margin) | middle[i]<<Margin | east[i]<<(Width+Margin)
		}
	}
	band(w[:Margin], 0, Height-Margin)
	band(w[Margin:tileEnd], 3, 0)
	band(w[tileEnd:visitRows], 6, 0)
}

// prepareStride puts in next the generation two before a stride's last, for replace to compare with.
// It reports the bands that are stale.
func prepareStride(next, now *Plane, twoBefore, oneBefore *window) Report {
	var stale Report
	for band := range bands {
		var columns uint64
		for y := band * bandRows; y < (band+1)*bandRows; y++ {
			next[y] = inner(twoBefore[Margin+y])
			columns |= now[y] ^ inner(oneBefore[Margin+y])
		}
		stale |= anyOf(columns) << band
	}
	return anyOf(uint64(stale))<<Self | stale<<(changesShift+staleShift)
}

// replace copies a window's tile to next, and reports where that changed.
func replace(next *Plane, w *window) Report {
	top, bottom := inner(w[Margin])^next[0]|(inner(w[Margin+1])^next[1]), inner(w[tileEnd-2])^next[Height-2]|(inner(w[tileEnd-1])^next[Height-1])
	var all uint64
	var changes Changes
	for band := range bands {
		var columns uint64
		for y := band * bandRows; y < (band+1)*bandRows; y++ {
			columns, next[y] = columns|(inner(w[Margin+y])^next[y]), inner(w[Margin+y])
		}
		all, changes = all|columns, changes|changesIn(band, columns)
	}
	return Reach(top, all, bottom, Border) | Report(changes)<<changesShift
}

func (k *portable) Leap(results []Leaf, squares []Square, generations, phase int) {
	for i := range squares {
		for p := range k.planes {
			joinLeaves(&k.generation(0)[p], &squares[i], p)
		}
		for n := 1; n <= generations; n++ {
			toCome := generations - n
			k.steps[(phase+n-1)%2](k.generation(n), k.generation(n-1), MaxLeap-toCome, MaxLeap+LeafSide+toCome)
		}
		for p := range k.planes {
			middleLeaf(&results[i*k.planes+p], &k.generation(generations)[p])
		}
	}
}

func joinLeaves(w *window, square *Square, plane int) {
	northWest, northEast, southWest, southEast := square.leaf(0, plane), square.leaf(1, plane), square.leaf(2, plane), square.leaf(3, plane)
	for y := range LeafSide {
		w[y] = uint64(northWest[y]) | uint64(northEast[y])<<LeafSide
		w[LeafSide+y] = uint64(southWest[y]) | uint64(southEast[y])<<LeafSide
	}
}

func middleLeaf(leaf *Leaf, w *window) {
	for y := range leaf {
		leaf[y] = uint32(w[MaxLeap+y] >> MaxLeap)
	}
}
