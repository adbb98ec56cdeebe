package view

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"math"
	"math/big"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/advance"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/internal/study/raster"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// These move the camera and take its picture.

// SetScreen says what the viewer can show.
func (s *Session) SetScreen(screen Screen) {
	s.locked(func() {
		if screen == s.camera.screen {
			return
		}
		s.camera.screen, s.camera.slanted = screen, traits.Of(s.now.cells.Rule()).Hexagonal() && !screen.Blocky
		s.camera.setZoom(s.camera.zoom)
		if s.camera.toFit != nil {
			s.camera.fit(*s.camera.toFit)
		}
		s.revision++
	})
}

// Look magnifies the picture about the middle of the screen, and then moves it by pixels.
func (s *Session) Look(magnify, dx, dy float64) {
	s.redrawn(func() {
		s.camera.setZoom(s.camera.zoom - math.Log2(magnify))
		s.camera.pan(-dx, -dy)
		if v := s.camera.following; v != nil && v.period == 0 {
			s.camera.following = nil
		}
	})
}

// Fit shows the whole pattern.
func (s *Session) Fit() { s.redrawn(func() { s.camera.fit(s.now.extent()) }) }

// FitCore shows the pattern without what is flying away from it.
func (s *Session) FitCore() error {
	return s.do(findingCore, func(v version, budget memory.Budget) error {
		core, err := raster.Core(budget.Context, v.now.cells.Snapshot(), advance.Settings{Limit: budget.Left()})
		if err == nil {
			s.redrawn(func() {
				s.camera.following = nil
				s.camera.fit(core)
			})
		}
		return err
	})
}

// Follow moves the camera with the spaceship that is selected, or that the pattern is. It keeps any other pattern in sight as a whole.
func (s *Session) Follow(on bool) error {
	if !on {
		s.locked(func() { s.camera.following = nil })
		return nil
	}
	return s.do(findingSpeed, func(v version, budget memory.Budget) error {
		b, _, err := v.board(budget)
		var found analyze.Report
		// A pattern that takes longer to show its speed is as well kept in sight.
		const mostCells, generations = 100_000, 1024
		if err == nil && v.now.cells.Rule().Grid() == (rule.Grid{}) && (v.selection != nil || b.Population() <= mostCells) {
			found, _ = analyze.Classify(budget.Context, b, analyze.WithGenerations(generations), sparse.WithMemoryLimit(int64(budget.Left())))
		}
		if err := budget.Context.Err(); err != nil {
			return err
		}
		if v.selection != nil && found.Kind != analyze.Spaceship {
			return errors.New("the selection is not a spaceship on the infinite board: select one, or select nothing to follow the whole pattern")
		}
		s.redrawn(func() {
			s.camera.following, s.selection, s.lifted = new(velocity), nil, nil
			if found.Kind != analyze.Spaceship {
				s.camera.fit(v.now.extent())
				return
			}
			s.camera.following = &velocity{found.DX, found.DY, found.Period}
			s.camera.centerOn(*cmp.Or(v.selection, &v.now.bounds))
		})
		return nil
	})
}

// Picture is what the screen shows. Its rectangles are in the dots of its frame.
type Picture struct {
	raster.Frame
	// Dots has an index into the palette for each dot of Occupied, row by row. The rest are empty.
	Dots     []uint8
	Occupied image.Rectangle
	Palette  color.Palette
	Theme    raster.Theme

	DotSize          float64 // in pixels
	MiddleX, MiddleY float64 // the middle of the screen, in dots
	Slanted          bool    // the dots are hexagons

	Grid, Selection, Cursor image.Rectangle
}

// At returns the index of any dot.
func (p *Picture) At(dot image.Point) uint8 {
	if !dot.In(p.Occupied) {
		return 0
	}
	dot = dot.Sub(p.Occupied.Min)
	return p.Dots[dot.Y*p.Occupied.Dx()+dot.X]
}

// Cell returns the top left cell of a dot.
func (p *Picture) Cell(dot image.Point) Cell {
	part := p.Part(image.Rectangle{Min: dot, Max: dot})
	return Cell{part.X, part.Y}
}

// Picture returns the present picture, and the status that goes with it.
func (s *Session) Picture() (*Picture, Status, error) {
	s.mu.Lock()
	c, now, status := s.camera, s.now, s.status()
	s.mu.Unlock()

	r := now.cells.Rule()
	p := &Picture{Theme: raster.ThemeFor(r, c.screen.Light), DotSize: c.dotSize(), Slanted: c.slanted}
	p.Frame, p.MiddleX, p.MiddleY = c.frame()
	p.Palette, p.Cursor = p.Frame.Palette(r, p.Theme), p.Covering(between(status.Cursor, status.Cursor))
	p.Grid = p.Covering(gridOf(r))
	if status.Selection != nil {
		p.Selection = p.Covering(*status.Selection)
	}
	// A tree gives its cells to the nearest dot, which may be the next.
	p.Occupied = p.Covering(now.bounds).Inset(-1).Intersect(image.Rect(0, 0, p.Width, p.Height))
	if p.Occupied.Empty() {
		return p, status, nil
	}
	var err error
	p.Dots, err = p.Part(p.Occupied).Sample(now.cells, s.settings.Limit.Budget(s.ctx))
	return p, status, err
}

// gridOf returns the cells that a rule has room for.
func gridOf(r rule.Rule) geom.BigRect {
	return raster.WithGrid(geom.Rect{}.Big().Grown(new(big.Int).Lsh(big.NewInt(1), 2*MaxZoom)), r, math.MaxInt64)
}
