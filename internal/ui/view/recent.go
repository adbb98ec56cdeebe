package view

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/life/life/internal/engine/world"
	"github.com/life/life/pattern"
	"github.com/life/life/render"
	"github.com/life/life/sparse"
)

// Whatever is edited becomes a piece of recent work, under an id of its own. A session writes only under
// ids that it made, so two never overwrite each other. Nothing but the user deletes a piece.

// Piece is an entry of the list of recent work. It is stored data: add to it, but change nothing.
type Piece struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Time  int64  `json:"time"`  // in milliseconds since 1970
	Image string `json:"image"` // SVG, or ""
	// Renamed says that the user chose the name, so that later edits leave it.
	Renamed bool `json:"renamed,omitempty"`
}

// noteWork has a version kept, if it is the user's and is not empty. The caller holds mu.
func (s *Session) noteWork(v version) {
	if v.id == "" || v.now.population.Sign() == 0 {
		return
	}
	s.unkept[v.id] = s.work(v)
	if s.settings.Shelf != nil && !s.shelverWaits {
		s.shelverWaits = true
		go func() {
			if err := s.shelve(); err != nil {
				s.tell(err.Error())
			}
		}()
	}
}

// Unkept hands over a piece of work that has changed, with what Restore takes, or nothing if there is none.
func (s *Session) Unkept() (Piece, []byte, error) {
	w, ok := s.takeUnkept()
	if !ok {
		return Piece{}, nil, nil
	}
	data, err := w.encode()
	return w.piece(), data, err
}

func (s *Session) takeUnkept() (work, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, w := range s.unkept {
		delete(s.unkept, id)
		return w, true
	}
	return work{}, false
}

func (w work) piece() Piece {
	image := Thumbnail(world.Put(new(sparse.Board), w.now.cells.Snapshot()), w.light)
	return Piece{ID: w.id, Name: w.name(), Time: time.Now().UnixMilli(), Image: image}
}

// Describe returns the entry for what Keep gave.
func Describe(ctx context.Context, data []byte) (Piece, error) {
	s := New(ctx, Settings{})
	err := s.Restore(data, false)
	return s.work(s.version).piece(), err
}

// Thumbnail returns a small picture as SVG, or "" if there can be none.
func Thumbnail(b *sparse.Board, light bool) string {
	const pixels = 160
	options := []render.Option{render.WithSize(pixels)}
	if light {
		options = append(options, render.WithLightTheme())
	}
	var svg strings.Builder
	if render.SVG(&svg, &pattern.Pattern{Board: b}, options...) != nil {
		return ""
	}
	return svg.String()
}

// shelve writes all that is not yet kept. What fails waits for the next try.
func (s *Session) shelve() error {
	s.shelving.Lock()
	defer s.shelving.Unlock()
	s.locked(func() { s.shelverWaits = false })
	for {
		w, ok := s.takeUnkept()
		if !ok {
			return nil
		}
		data, err := w.encode()
		if err == nil {
			err = s.settings.Shelf.put(w.piece(), data)
		}
		if err != nil {
			s.locked(func() {
				if _, newer := s.unkept[w.id]; !newer {
					s.unkept[w.id] = w
				}
			})
			return fmt.Errorf("your work cannot be kept, so save it before you leave: %w", err)
		}
	}
}

// Shelf returns where the session keeps its work, or nil.
func (s *Session) Shelf() *Shelf { return s.settings.Shelf }
