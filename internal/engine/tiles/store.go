// Package tiles stores an unbounded board as bit-packed tiles. It knows no rule: package sweep steps them.
//
// Only tiles with cells, and those next to a change, exist. They are numbered
// and linked by number, so a step follows no pointer and looks nothing up
// except to add a tile. A hash table finds a tile by place, and a B-tree, kept
// out of the step loop, lists them in reading order.
package tiles

import (
	"iter"
	"sync"
	"sync/atomic"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/engine/kernel"
)

// Store is a set of tiles. Its methods that only read, and Clone, may run at the same time as each other.
type Store struct {
	*contents

	mu         sync.Mutex // guards what readers fill in on demand:
	population int64      // uncounted if negative
	directory  directory
}

// contents is what a clone shares with its original until one of them changes.
type contents struct {
	frozen atomic.Bool // says that it is shared, and so must be copied to be changed
	planes int

	// Indexed by tile number. Tile 0 is empty, and stands for every missing tile.
	tiles  kernel.Tiles
	places []Place
	edits  []kernel.Report // the tiles that a tile's edits concern

	edited []uint32 // those with edits
	table  table
	free   []uint32
	recent uint32 // the tile last edited
	extent int64  // no tile is further from the origin, in tiles
	sharing
}

// New returns an empty store for cells of so many bits.
func New(planes int) *Store {
	// This is enough for a small object, whose lists then never grow.
	const room = 6
	c := &contents{planes: planes, places: make([]Place, 1, room), edits: make([]kernel.Report, 1, room)}
	c.tiles = kernel.Tiles{Cells: append(make([]*kernel.Plane, 0, room), &nothing[0]), Links: make([]kernel.Links, 1, room), Planes: planes, Frames: 2}
	c.owners = make([]ownership, 1, room)
	return &Store{contents: c}
}

// Planes returns how many bits a cell has.
func (s *Store) Planes() int { return s.planes }

// Count returns the number of tiles.
func (s *Store) Count() int { return s.table.count }

// BytesPerTile returns a tile's share of a store's memory.
func BytesPerTile(planes int) float64 {
	const bookkeeping = 160
	return float64(2*planes*height*8 + bookkeeping)
}

// Bytes returns the memory that the tiles take.
func (s *Store) Bytes() float64 {
	saved := max(s.internedTiles-len(s.catalogue), 0) - len(s.freePlanes)
	return s.CopyBytes() - float64(saved)*(s.tileBytes()-BytesPerTile(0))
}

// CopyBytes returns what a clone takes once all of it has been changed, and so shares nothing.
func (s *Store) CopyBytes() float64 { return float64(s.Count()) * s.tileBytes() }

func (s *Store) tileBytes() float64 { return s.frameBytes(s.tiles.Frames) + BytesPerTile(0) }

// Extent returns a magnitude that no cell's coordinates exceed.
func (s *Store) Extent() int64 { return (s.extent + 1) * width }

// Now returns the planes of a tile's present generation, for reading.
func (s *Store) Now(id uint32) []kernel.Plane { return s.tiles.Now(id) }

// Find returns the tile at a place, or 0.
func (s *Store) Find(at Place) uint32 { return s.table.find(at, s.places) }

// Has reports whether a number is that of a tile.
func (s *Store) Has(id uint32) bool {
	return int(id) < len(s.places) && s.tiles.Links[id][kernel.Self] == id
}

// Place returns where a tile is.
func (s *Store) Place(id uint32) Place { return s.places[id] }

// Edited lists the tiles that have been edited since a stepper last took note.
func (s *Store) Edited() []uint32 { return s.edited }

// All yields the number of every tile.
func (s *Store) All(yield func(uint32) bool) {
	for id := range s.tiles.Links {
		if s.tiles.Links[id][kernel.Self] != 0 && !yield(uint32(id)) {
			return
		}
	}
}

// isSmall reports whether looking up each place of a window is quicker than going through all the tiles.
func (s *Store) isSmall(window geom.Rect) bool {
	first, last := Span(window)
	return window.Empty() || float64(last.X-first.X+1)*float64(last.Y-first.Y+1) < float64(s.Count())
}

// Within yields the tiles that meet a window, in no particular order.
func (s *Store) Within(window geom.Rect) iter.Seq[uint32] {
	return func(yield func(uint32) bool) { s.eachWithin(window.Intersect(geom.Everywhere()), yield) }
}

func (s *Store) eachWithin(window geom.Rect, yield func(uint32) bool) {
	if !s.isSmall(window) {
		s.All(func(id uint32) bool { return s.places[id].Area().Intersect(window).Empty() || yield(id) })
		return
	}
	for at := range Places(window) {
		if id := s.Find(at); id != 0 && !yield(id) {
			return
		}
	}
}

// IsEmpty reports whether some planes have no cell.
func IsEmpty(planes []kernel.Plane) bool {
	for p := range planes {
		if planes[p] != (kernel.Plane{}) {
			return false
		}
	}
	return true
}

// Reset empties the store, and keeps its memory for the next pattern.
func (s *Store) Reset() {
	s.population, s.directory = 0, directory{}
	if s.frozen.Load() {
		s.contents = New(s.planes).contents
		return
	}
	for id := range s.All {
		s.tiles.Links[id], s.edits[id] = kernel.Links{}, 0
		s.release(id)
	}
	clear(s.table.slots)
	s.table.count, s.recent, s.extent, s.edited = 0, 0, 0, s.edited[:0]
}
