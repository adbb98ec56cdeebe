package view

import (
	"errors"

	"github.com/life/life/internal/base/memory"
)

// A remark is made about one snapshot, and goes for good when another is shown. A viewer keeps no
// remark of its own, and takes an offer only by its number, so an offer acts on what it was made for.

// Remark is something to tell the user that is true of the cells that are shown. Its zero value is no remark.
type Remark struct {
	Number int    `json:"number"` // rises with each
	Text   string `json:"text"`
	Offer  string `json:"offer"` // what [Session.Accept] does, or ""
}

type remark struct {
	Remark
	of *snapshot
	// outlastsMoves says that the remark is as true once cells have been moved or turned.
	outlastsMoves bool
	job           string
	act           editor
}

// remarkOn makes a remark about a snapshot that is shown, or that the job is about to show.
func (s *Session) remarkOn(of *snapshot, text string) {
	s.offer(remark{Remark: Remark{Text: text}, of: of})
}

func (s *Session) offer(r remark) {
	s.locked(func() {
		s.remarks++
		r.Number = s.remarks
		s.remark = r
	})
}

// standing returns the remark about the cells that are shown. The caller holds mu.
func (s *Session) standing() (r remark) {
	if s.remark.of == s.now {
		r = s.remark
	}
	return r
}

var errOfferGone = errors.New("the pattern has changed since that was offered")

// Accept does what the remark of a number offers, if that remark still stands.
func (s *Session) Accept(number int) error {
	var r remark
	s.locked(func() { r = s.standing() })
	if r.Number != number || r.act == nil {
		return errOfferGone
	}
	return s.edit(r.job, other, false, func(v version, budget memory.Budget) (version, error) {
		// Another job may have come first.
		if s.Status().Remark.Number != number {
			return v, errOfferGone
		}
		return r.act(v, budget)
	})
}
