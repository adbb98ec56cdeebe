package analyze

import "encoding/json"

// Kind is a class of pattern.
type Kind string

// The kinds.
const (
	Empty      Kind = "empty"
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	// Settles is a pattern that ends as still lifes, oscillators and ships that never meet.
	Settles Kind = "settles"
	// Grows is a pattern that gains the same number of cells in every period, as a gun or a puffer does, or that grows quadratically.
	Grows Kind = "grows"
	// Unknown is a pattern that was none of the others when the budget ran out.
	Unknown Kind = "unknown"
)

// Report is what [Classify] finds. Fields that do not apply to its Kind are zero, and are left out of its JSON.
type Report struct {
	Kind Kind `json:"kind"`

	// Period is that of a still life, an oscillator or a spaceship, or that of a growing pattern's population.
	Period int64 `json:"period,omitempty"`
	// DX and DY are how far a spaceship moves in one period, and Speed is that as "c/4 diagonal" or "(2,1)c/6".
	DX    int64  `json:"dx,omitempty"`
	DY    int64  `json:"dy,omitempty"`
	Speed string `json:"speed,omitempty"`
	// Apgcode is empty for an oversized object, and under a rule with more states that is not of Generations.
	Apgcode string `json:"apgcode,omitempty"`
	// Name is that of a common object, or of a built-in pattern.
	Name          string `json:"name,omitempty"`
	MinPopulation int64  `json:"min_population,omitempty"`
	MaxPopulation int64  `json:"max_population,omitempty"`
	// Heat is the mean number of cells that change in a generation.
	Heat float64 `json:"heat,omitempty"`
	// Volatility is the share of an oscillator's cells that ever change.
	Volatility float64 `json:"volatility,omitempty"`
	// Rotor counts the cells of an oscillator that ever change, and Stator its others.
	Rotor  int64 `json:"rotor,omitempty"`
	Stator int64 `json:"stator,omitempty"`
	// StrictVolatility is the share of them all whose own period is the oscillator's. Temperature is the heat for each of them.
	StrictVolatility float64 `json:"strict_volatility,omitempty"`
	Temperature      float64 `json:"temperature,omitempty"`
	// Mod is the generations after which it first comes back in any orientation.
	Mod int64 `json:"mod,omitempty"`
	// Symmetry is that of the generation that was given, by Catagolue's name.
	Symmetry string `json:"symmetry,omitempty"`
	// MinRule and MaxRule bound the isotropic rules under which it does just the same.
	MinRule string `json:"min_rule,omitempty"`
	MaxRule string `json:"max_rule,omitempty"`
	// NoRange says why a periodic pattern has no MinRule and MaxRule.
	NoRange string `json:"no_range,omitempty"`
	// Parts counts by apgcode the separate objects of a periodic pattern that is more than one.
	Parts Output `json:"parts,omitempty"`

	// Lifespan counts the generations until a pattern has settled, and FinalPopulation is its population then.
	Lifespan        int64 `json:"lifespan,omitempty"`
	FinalPopulation int64 `json:"final_population,omitempty"`
	// FinalPeriod is the least after which all that remains is in the same phase again.
	FinalPeriod int64 `json:"final_period,omitempty"`

	// Growth is the cells gained in each period, or the least if that depends on the phase.
	Growth int64 `json:"growth,omitempty"`
	// GrowthOrder is 1 for linear growth, and 2 for quadratic.
	GrowthOrder int `json:"growth_order,omitempty"`
	// Class and the next three describe all the engines as one, if they keep together or have one class and speed.
	// Output is what they make in each EnginePeriod.
	Class        Class  `json:"class,omitempty"`
	EnginePeriod int64  `json:"engine_period,omitempty"`
	EngineSpeed  string `json:"engine_speed,omitempty"`
	Output       Output `json:"output,omitempty"`
	// Engines are all that make a pattern grow linearly. NoClass says why such a pattern has no Class.
	Engines []Engine `json:"engines,omitempty"`
	NoClass string   `json:"no_class,omitempty"`

	// Generations is how many were examined before the answer was Unknown, and Population is that of the last.
	Generations int64 `json:"generations,omitempty"`
	Population  int64 `json:"population,omitempty"`
}

// MarshalJSON keeps a zero that applies, such as the final population of a pattern that dies.
func (r Report) MarshalJSON() ([]byte, error) {
	type fields Report
	where := func(kind Kind, value *int64) *int64 {
		if r.Kind != kind {
			return nil
		}
		return value
	}
	var strict *float64
	if r.Kind == Oscillator {
		strict = &r.StrictVolatility
	}
	return json.Marshal(struct {
		fields
		DX              *int64   `json:"dx,omitempty"`
		DY              *int64   `json:"dy,omitempty"`
		Lifespan        *int64   `json:"lifespan,omitempty"`
		FinalPopulation *int64   `json:"final_population,omitempty"`
		Stator          *int64   `json:"stator,omitempty"`
		Strict          *float64 `json:"strict_volatility,omitempty"`
	}{fields(r), where(Spaceship, &r.DX), where(Spaceship, &r.DY), where(Settles, &r.Lifespan), where(Settles, &r.FinalPopulation), where(Oscillator, &r.Stator), strict})
}
