package analyze

import (
	"encoding/json"
	"strings"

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
	// X, Y, Width and Height are a box around its working parts at Generation, which counts from the pattern as it was given.
	X          int64 `json:"x"`
	Y          int64 `json:"y"`
	Width      int64 `json:"width"`
	Height     int64 `json:"height"`
	Generation int64 `json:"generation"`
}

// Output is a count for each apgcode.
type Output map[string]int64

// GobEncode writes the counts as JSON, which is how a stored [Report] has them.
func (o Output) GobEncode() ([]byte, error) { return json.Marshal(o) }

// GobDecode is the reverse of [Output.GobEncode].
func (o *Output) GobDecode(data []byte) error { return fault.Sort(json.Unmarshal(data, o)) }

func growing(g *census.Growth) Report {
	r := Report{Kind: Grows, Period: g.Period, Growth: g.Gain, GrowthOrder: g.Order}
	e := g.Engine
	if e == nil {
		return r
	}
	r.Class, r.EnginePeriod, r.Output = Gun, e.Period, e.Output
	if e.Shift == (geom.Point{}) {
		return r
	}
	r.Class, r.EngineSpeed = Rake, speed(e.Shift, e.Period)
	for code := range e.Output {
		if !strings.HasPrefix(code, "xq") && !strings.HasPrefix(code, "ov_q") {
			r.Class = Puffer
		}
	}
	return r
}
