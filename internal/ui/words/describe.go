package words

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/life/life/analyze"
	"github.com/life/life/rule"
)

// Fact is a line of a description.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Describe says what an analysis found, as a person would.
func Describe(found analyze.Report, under rule.Rule) (facts []Fact) {
	add := func(label, value string) {
		if value != "" {
			facts = append(facts, Fact{label, value})
		}
	}
	add("kind", string(found.Kind))
	add("name", found.Name)
	add("apgcode", found.Apgcode)
	if len(found.Parts) > 0 {
		add("made of", "separate objects: "+listed(found.Parts, under, func(string) bool { return true }))
	}
	switch found.Kind {
	case analyze.StillLife:
		add("population", Grouped(found.MinPopulation))
	case analyze.Oscillator, analyze.Spaceship:
		add("period", Grouped(found.Period))
		if found.Kind == analyze.Spaceship {
			add("speed", fmt.Sprintf("%s, (%d, %d) in each period", found.Speed, found.DX, found.DY))
		} else {
			add("rotor", Counted(found.Rotor, "cell"))
			add("stator", Counted(found.Stator, "cell"))
			add("volatility", fmt.Sprintf("%.2f, strict %.2f", found.Volatility, found.StrictVolatility))
			add("temperature", fmt.Sprintf("%.2f", found.Temperature))
		}
		if found.Mod > 0 {
			add("mod", Grouped(found.Mod))
		}
		add("heat", fmt.Sprintf("%.1f", found.Heat))
		add("population", Grouped(found.MinPopulation)+" to "+Grouped(found.MaxPopulation))
	case analyze.Settles:
		add("lifespan", Grouped(found.Lifespan))
		add("population", Grouped(found.FinalPopulation)+" by then")
	case analyze.Grows:
		facts = append(facts, DescribeEngines(found.Engines, under)...)
		add("no class", found.NoClass)
		if found.GrowthOrder > 1 {
			add("growth", "quadratic")
		} else {
			add("growth", fmt.Sprintf("linear: %s in each period of the population, which is %s", Counted(found.Growth, "cell"), Grouped(found.Period)))
		}
		facts = append(facts, Measured)
	case analyze.Unknown:
		add("examined", Counted(found.Generations, "generation"))
		add("population", Grouped(found.Population)+" by then")
	}
	if found.FinalPeriod > 0 && (found.FinalPopulation > 0 || found.Kind == analyze.Unknown) {
		add("ends with", "period "+Grouped(found.FinalPeriod))
	}
	add("symmetry", found.Symmetry)
	if found.MinRule != "" {
		add("rules", found.MinRule+" to "+found.MaxRule)
	} else if found.NoRange != "" {
		add("rules", "no range, since "+found.NoRange)
	}
	return facts
}

// Measured follows whatever is said of a pattern's growth. Every other answer is proved.
var Measured = Fact{"certainty", "measured, not proved"}

// Course returns text such as "SE, lane 3, timing -8".
func Course(c analyze.Course) string {
	return fmt.Sprintf("%s, lane %d, timing %d", c.Direction, c.Lane, c.Timing)
}

// DescribeEngines says what each engine is and where, and where a gun's ships go.
func DescribeEngines(engines []analyze.Engine, under rule.Rule) (facts []Fact) {
	for _, e := range engines {
		facts = append(facts, Fact{"engine", describeEngine(e, under)})
		if e.Width > 0 {
			facts = append(facts, Fact{"at", fmt.Sprintf("(%d,%d), %d×%d, after %s", e.X, e.Y, e.Width, e.Height, Counted(e.Generation, "generation"))})
		}
		for _, s := range e.Streams {
			facts = append(facts, Fact{"stream", cmp.Or(analyze.Name(s.Apgcode, under), s.Apgcode) + "  " + Course(s.Course)})
		}
	}
	return facts
}

// describeEngine returns text such as "gun, period 30, emits 1 glider".
func describeEngine(e analyze.Engine, under rule.Rule) string {
	text := fmt.Sprintf("%s, period %s", e.Class, Grouped(e.Period))
	if e.Speed != "" {
		text += ", " + e.Speed
	}
	moves := func(code string) bool { return strings.HasPrefix(code, "xq") || strings.HasPrefix(code, "ov_q") }
	if ships := listed(e.Output, under, moves); ships != "" {
		text += ", emits " + ships
	}
	if ash := listed(e.Output, under, func(code string) bool { return !moves(code) }); ash != "" {
		text += ", leaves " + ash
	}
	return text
}

// listed returns text such as "2 blocks, 1 × xs8_32qk" for the objects that are chosen.
func listed(counts analyze.Output, under rule.Rule, chosen func(code string) bool) string {
	var objects []string
	for _, code := range slices.Sorted(maps.Keys(counts)) {
		switch name := analyze.Name(code, under); {
		case !chosen(code):
		case name == "" || counts[code] > 1 && !takesS(name):
			objects = append(objects, Grouped(counts[code])+" × "+cmp.Or(name, code))
		default:
			objects = append(objects, Counted(counts[code], name))
		}
	}
	return strings.NewReplacer("loafs", "loaves", "bakerys", "bakeries").Replace(strings.Join(objects, ", "))
}

// takesS reports whether a name has a plural in s. "Eater 1", "block on table" and "cross" have none.
func takesS(name string) bool {
	return !strings.ContainsAny(name[len(name)-1:], "0123456789sx") && !strings.Contains(name, " on ") && !strings.Contains(name, " with ") && !strings.Contains(name, " and ")
}
