package tiles

import "github.com/life/life/internal/engine/kernel"

func (s *Store) frameBytes(frames int) float64 { return float64(frames * s.planes * height * 8) }

// BytesToSetFrames returns the memory that SetFrames takes, beside what the store has.
func (s Writer) BytesToSetFrames(frames int) float64 {
	if frames == s.tiles.Frames {
		return 0
	}
	return float64(s.Count()) * s.frameBytes(frames)
}

// SetFrames gives every tile so many frames of its own, of which the first is the present. They all hold that
// generation, or if they alternate, every other one holds the following frame's. Only a stepper may see more than two.
func (s Writer) SetFrames(frames int, alternate bool) {
	old, inPlace := s.tiles, frames == s.tiles.Frames && !s.Shares()
	s.tiles.Frames, s.tiles.Present = frames, 0
	if !inPlace {
		s.sharing = sharing{owners: make([]ownership, len(s.owners)), everCloned: s.everCloned}
		s.tiles.Cells[0] = &make([]kernel.Plane, frames*s.planes)[0]
	}
	kept := make([]kernel.Plane, 2*s.planes)
	for id := range s.All {
		copy(kept, old.Now(id))
		copy(kept[s.planes:], old.Next(id))
		if !inPlace {
			s.tiles.Cells[id] = s.takePlanes()
		}
		for frame := range frames {
			from := kept
			if alternate && frame%2 == 1 {
				from = kept[s.planes:]
			}
			copy(s.tiles.Frame(id, frame), from)
		}
	}
}

// TouchCells records that all the cells of a tile were drawn just now, and reports whether it has any.
func (s Writer) TouchCells(id uint32) bool {
	now := s.Now(id)
	var all uint64
	for row := range height {
		all |= Occupied(now, row)
	}
	clear(s.tiles.Next(id))
	s.Touch(id, kernel.Reach(Occupied(now, 0)|Occupied(now, 1), all, Occupied(now, height-2)|Occupied(now, height-1), kernel.Border))
	return all != 0
}
