// Package protocol is how the page talks to a session, over HTTP or to a worker alike.
//
// A request and its reply are each a line of JSON and then any bytes: a file, or a picture's dots.
// A number that may be large is a string. The page's side of these types is in types.d.ts.
package protocol

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/rules/rulefile"
	"github.com/life/life/internal/ui/view"
	"github.com/life/life/internal/ui/words"
)

// longestLine is the most bytes in the first line of a request.
const longestLine = 1 << 16

// MaxRequest returns the most bytes in a request to a session.
func MaxRequest(s *view.Session) int64 { return s.MostInput() + longestLine }

// TooLarge returns the reply to a request of more than MaxRequest bytes.
func TooLarge(s *view.Session) []byte { return reply{}.encode(tooLarge(s)) }

func tooLarge(s *view.Session) error {
	return fmt.Errorf(`the file is over the limit of %d MiB: compress it with gzip, or name it to "life view --web"`, s.MostInput()>>20)
}

type request struct {
	Op     string `json:"op"`
	Text   string `json:"text"`
	Name   string `json:"name"`
	Number int    `json:"number"`
	On     bool   `json:"on"`
	From   cell   `json:"from"`
	To     cell   `json:"to"`
	DX     int    `json:"dx"`
	DY     int    `json:"dy"`
	Light  bool   `json:"light"`
	frameRequest
	body []byte
}

// cell is a pair of decimal strings. Without one, its numbers are nil.
type cell view.Cell

func (c *cell) UnmarshalJSON(data []byte) error {
	var pair [2]string
	err := json.Unmarshal(data, &pair)
	for i, to := range []**big.Int{&c.X, &c.Y} {
		n, ok := new(big.Int).SetString(pair[i], 10)
		if err != nil || !ok || n.BitLen() > 2*view.MaxZoom {
			return errors.New("a cell is two whole numbers, as strings")
		}
		*to = n
	}
	return nil
}

type reply struct {
	Error     string `json:"error,omitempty"`
	Stopped   bool   `json:"stopped,omitempty"`
	MostInput int64  `json:"mostInput,omitempty"`

	Status   *status      `json:"status,omitempty"`
	Picture  *picture     `json:"picture,omitempty"`
	About    *view.About  `json:"about,omitempty"`
	Facts    []words.Fact `json:"facts,omitempty"`
	Patterns []entry      `json:"patterns,omitempty"`
	Pieces   []view.Piece `json:"pieces,omitempty"`
	// MissingRule names a file that is needed to open a pattern.
	MissingRule string `json:"missingRule,omitempty"`
	body        []byte
}

// Answer carries out a request, and returns the reply. A job is done by then, so a caller may have several requests in hand.
func Answer(s *view.Session, message []byte) []byte {
	line, body, _ := bytes.Cut(message, []byte("\n"))
	var out reply
	var err error
	switch q := (request{body: body}); {
	case int64(len(body)) > s.MostInput():
		return TooLarge(s)
	case len(line) > longestLine:
		err = errors.New("the request's first line is too long")
	default:
		if err = json.Unmarshal(line, &q); err == nil {
			err = q.carryOut(s, &out)
		}
	}
	return out.encode(err)
}

func (r reply) encode(err error) []byte {
	r.Stopped = errors.Is(err, context.Canceled)
	if err != nil && !r.Stopped {
		r.Error = err.Error()
	}
	if missing, ok := errors.AsType[rulefile.MissingError](err); ok {
		r.MissingRule = missing.Name
	}
	line, _ := json.Marshal(r) // its numbers are finite
	return slices.Concat(line, []byte("\n"), r.body)
}

func (q *request) carryOut(s *view.Session, out *reply) (err error) {
	if job, ok := q.jobs(s)[q.Op]; ok {
		return job()
	}
	switch q.Op {
	case "frame":
		return q.frame(s, out)
	case "status":
		out.Status = statusOf(s.Status(), false)
		out.MostInput = s.MostInput()
	case "play":
		s.Play(q.On)
	case "too-large":
		return tooLarge(s)
	case "give-way":
		s.GiveWay(q.Number)
	case "paste":
		var at *view.Cell
		if q.To.X != nil {
			at = (*view.Cell)(&q.To)
		}
		err = s.Paste(q.body, at)
	case "stop":
		s.Stop()
	case "speed":
		s.SetSpeed(q.Number)
	case "doubling":
		s.SetDoubling(q.On)
	case "fit":
		s.Fit()
	case "cursor":
		s.MoveCursor(q.DX, q.DY, q.On)
	case "select-all":
		s.SelectAll()
	case "select-nothing":
		s.SelectNothing()
	case "about":
		out.About = s.Status().About
	case "copy":
		out.body, err = s.Copy()
		if d := automaton.Of(s.Status().Rule); d.Origin == automaton.FromFile {
			out.MissingRule = d.Name // RLE only names such a rule
		}
	case "export":
		out.body, err = s.Export(q.Text)
	case "keep":
		out.body, err = s.Keep()
	case "identify":
		found, of, err := s.Identify()
		out.Facts, out.Status = words.Describe(found, of.Rule), statusOf(of, false)
		return err
	case "census":
		err = census(s, q.Light, out)
	case "patterns":
		out.Patterns, err = builtins(q.Light)
	default:
		err = q.recentWork(s, out)
	}
	return err
}

// jobs lists the requests that answer with no more than an error.
func (q *request) jobs(s *view.Session) map[string]func() error {
	from, to, state := view.Cell(q.From), view.Cell(q.To), uint8(min(max(q.Number, 0), math.MaxUint8))
	withCells := func(job func() error) func() error {
		if from.X == nil || to.X == nil {
			return func() error { return fmt.Errorf(`%s needs "from" and "to"`, q.Op) }
		}
		return job
	}
	return map[string]func() error{
		"step": s.Step, "back": s.Back, "reset": s.Reset, "undo": s.Undo, "redo": s.Redo, "clear": s.Clear, "delete": s.Delete, "fit-core": s.FitCore,

		"accept":  func() error { return s.Accept(q.Number) },
		"follow":  func() error { return s.Follow(q.On) },
		"rule":    func() error { return s.SetRule(string(q.body)) },
		"open":    func() error { return s.Open(q.Text, q.body) },
		"restore": func() error { return s.Restore(q.body, q.On) },
		"turn":    func() error { return s.Turn(geom.Orientation(state)) },
		"fill":    func() error { return s.Fill(state, rand.New(rand.NewPCG(rand.Uint64(), 0))) },
		"draw":    withCells(func() error { return s.Draw(from, to, state, q.On) }),
		"select":  withCells(func() error { s.Select(from, to); return nil }),
		"move":    withCells(func() error { return s.Move(new(big.Int).Sub(to.X, from.X), new(big.Int).Sub(to.Y, from.Y), q.On) }),
		"toggle":  func() error { return s.DrawAtCursor(state) },
		"go-to": func() error {
			generation, err := words.ParseCount(q.Text)
			if err != nil {
				return fmt.Errorf("generation %.40q: %w", q.Text, err)
			}
			return s.GoTo(generation)
		},
	}
}
