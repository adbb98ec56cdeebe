package view

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"math/big"

	"github.com/life/life/internal/base/memory"
)

// filing is how a version stands to the list of recent work.
type filing struct {
	drawn bool   // the user has edited it
	id    string // where it is written. It is "" until the version differs from what is kept already.
	entry string // the piece that has the drawing, or "" if none does
}

// filedAfter returns the filing of a version that an edit made from another.
// An empty board is never kept, and a command that removes most of a drawing leaves the drawing's piece as it was.
func (v version) filedAfter(before version, kind change) filing {
	had, has := before.now.population, v.now.population
	switch {
	case v.about != before.about || v.now == before.now:
		return v.filing
	case has.Sign() == 0:
		return filing{drawn: v.drawn || had.Sign() > 0, entry: v.entry}
	case (kind == other || kind == deletion) && lessThanHalf(has, had):
		v.id = ""
	}
	id := cmp.Or(v.id, rand.Text())
	return filing{true, id, id}
}

func lessThanHalf(part, whole *big.Int) bool { return new(big.Int).Lsh(part, 1).Cmp(whole) < 0 }

// sayWhereKept tells what has become of a version that another pattern has replaced.
// Only a loss is worth the place of what the job has told since the given notice.
func (s *Session) sayWhereKept(v version, told Notice) {
	if !v.drawn {
		return
	}
	kept, err := v.entry != "", error(nil)
	if shelf := s.settings.Shelf; kept && shelf != nil {
		err = s.shelve()
		kept = shelf.has(v.entry)
	}
	switch {
	case err != nil:
		s.tell(fmt.Sprintf("Only Undo brings back what was here before: %v", err))
	case s.Status().Notice != told:
	case kept:
		s.tell("What was here before is under Open, in your recent work.")
	case v.now.population.Sign() > 0:
		s.tell("What was here before is not in your recent work. Undo brings it back.")
	}
}

// DeletePiece removes a piece from the shelf, if there is a shelf, and never writes it again. A later edit starts another piece.
// Without a shelf, "" stands for every piece.
func (s *Session) DeletePiece(id string) error {
	return s.do("deleting recent work", func(version, memory.Budget) error {
		s.shelving.Lock()
		defer s.shelving.Unlock()
		if shelf := s.settings.Shelf; shelf != nil {
			if err := shelf.delete(id); err != nil {
				return err
			}
		}
		s.redrawn(func() {
			delete(s.unkept, id)
			s.eachVersion(func(v *version) {
				if _, waits := s.unkept[v.entry]; v.entry == id || id == "" && s.settings.Shelf == nil && !waits {
					v.id, v.entry = "", ""
				}
			})
		})
		return nil
	})
}

// shelveLast writes the present version, unless someone has deleted its piece, and returns its file if it has one.
func (s *Session) shelveLast() (file string, err error) {
	shelf := s.settings.Shelf
	if shelf == nil {
		return "", nil
	}
	if err := s.shelve(); err != nil {
		return "", err
	}
	s.locked(func() {
		if s.id != "" && shelf.has(s.id) {
			file = shelf.path(s.id)
			s.noteWork(s.version)
		}
	})
	return file, s.shelve()
}
