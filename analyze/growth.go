package analyze

import (
	"encoding/json"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/study/census"
)

// Class is a kind of engine.
type Class string

// The classes.
const (
	Gun    Class = "gun"    // stays where it is
	Puffer Class = "puffer" // moves, and leaves something stationary
	Rake   Class = "rake"   // moves, and leaves only ships
	// Wickstretcher moves, and lengthens something that is all of one piece.
	Wickstretcher Class = "wickstretcher"
)

// Engine is a part of a pattern that comes back in every period, and each time leaves more behind.
type Engine struct {
	Class  Class  `json:"class"`
	Period int64  `json:"engine_period"`
	Speed  string `json:"engine_speed,omitempty"`
	// Output is the objects that it makes in each period. A wick is not among them.
	Output Output `json:"output,omitempty"`
	// Streams has, for a gun, the first ship of each stream. Each later ship's timing is greater by the period.
	// A stream whose course does not fit in 64 bits is left out.
	Streams []Stream `json:"streams,omitempty"`
	// X, Y, Width and Height are a box around its working parts at Generation, which counts from the pattern as it was given.
	X          int64 `json:"x"`
	Y          int64 `json:"y"`
	Width      int64 `json:"width"`
	Height     int64 `json:"height"`
	Generation int64 `json:"generation"`
}

// Stream is a ship that a gun emits in every period.
type Stream struct {
	Apgcode string `json:"apgcode"`
	Course
}

// Output is a count for each apgcode.
type Output map[string]int64

// GobEncode writes the counts as JSON, which is how a stored [Report] has them.
func (o Output) GobEncode() ([]byte, error) { return json.Marshal(o) }

// GobDecode is the reverse of [Output.GobEncode].
func (o *Output) GobDecode(data []byte) error { return fault.Sort(json.Unmarshal(data, o)) }

// growing reports a pattern that grows.
func growing(g *census.Growth) Report {
	r := Report{Kind: Grows, Period: g.Period, Growth: g.Gain, GrowthOrder: g.Order, Engines: engines(g), NoClass: g.Obstacle}
	if r.Engines == nil {
		return r
	}
	// Engines that keep together count as one, and so do those of one class and speed.
	first, period := g.Engines[0], int64(1)
	together, alike := true, true
	for i, e := range g.Engines {
		together = together && e.Shift.X*first.Period == first.Shift.X*e.Period && e.Shift.Y*first.Period == first.Shift.Y*e.Period
		alike = alike && r.Engines[i].Class == r.Engines[0].Class && r.Engines[i].Speed == r.Engines[0].Speed
		for step := period; period%e.Period != 0; {
			period += step
		}
	}
	if !together && !alike {
		r.NoClass = "its engines differ in class or speed"
		return r
	}
	r.EnginePeriod, r.EngineSpeed = period, r.Engines[0].Speed
	for i, e := range r.Engines {
		if i == 0 || r.Class == Rake || e.Class == Wickstretcher {
			r.Class = e.Class
		}
		for code, count := range e.Output {
			r.Output = r.Output.with(code, count*r.EnginePeriod/e.Period)
		}
	}
	return r
}

func (o Output) with(code string, count int64) Output {
	if o == nil {
		o = Output{}
	}
	o[code] += count
	return o
}

func engines(g *census.Growth) (all []Engine) {
	for _, found := range g.Engines {
		size := found.Box.Size()
		e := Engine{Class: Gun, Period: found.Period, X: found.Box.Min.X, Y: found.Box.Min.Y, Width: size.X, Height: size.Y, Generation: g.Rest.Generation}
		if found.Shift != (geom.Point{}) {
			e.Class, e.Speed = Rake, speed(found.Shift, found.Period)
		}
		for _, product := range found.Output {
			e.Output = e.Output.with(product.Code, 1)
			switch {
			case !product.Ship:
				e.Class = Puffer
			case found.Shift == geom.Point{} && product.Course != nil:
				e.Streams = append(e.Streams, Stream{product.Code, Course(*product.Course)})
			}
		}
		if found.Wick {
			e.Class = Wickstretcher
		}
		all = append(all, e)
	}
	return all
}
