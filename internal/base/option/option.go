// Package option lets one option, such as a memory limit, serve the calls of several packages,
// while the compiler refuses it for every call on which it would have no effect.
//
// Each kind of call takes an interface of its own. The function that makes an option returns it as an
// interface that embeds the kinds that honour it. TestEachCallTakesJustItsOptions lists them all.
package option

// The kinds of call.
type (
	Runs          interface{ runs() }          // sparse.Board.Advance and AdvanceBig
	Reads         interface{ reads() }         // life.Read and the other readers
	Writes        interface{ writes() }        // life.Write and the other writers
	Replacements  interface{ replacements() }  // life.Replace
	Pictures      interface{ pictures() }      // render.Image, PNG and SVG
	Animations    interface{ animations() }    // render.GIF
	Studies       interface{ studies() }       // analyze.Classify and Rotor
	Censuses      interface{ censuses() }      // analyze.Census, Objects and EachObject
	Searches      interface{ searches() }      // soup.Search
	Rewinds       interface{ rewinds() }       // rewind.Board
	MatrixRewinds interface{ matrixRewinds() } // rewind.Matrix
	Solves        interface{ solves() }        // solve.Find
	Conversions   interface{ conversions() }   // convert.ToSparse and Compare
	Checks        interface{ checks() }        // convert.Check
)

// Everywhere is an option that every kind of call takes.
type Everywhere interface {
	Runs
	Reads
	Writes
	Replacements
	Pictures
	Animations
	Studies
	Censuses
	Searches
	Rewinds
	MatrixRewinds
	Solves
	Conversions
	Checks
}

// change is every option. The embedded interface is nil, since its methods are only marks for the compiler.
type change[Settings any] struct {
	Everywhere
	apply func(*Settings)
}

// New returns an option that changes one type of settings.
func New[Settings any](apply func(*Settings)) Everywhere { return change[Settings]{apply: apply} }

// Apply returns settings as changed by those options that concern their type.
func Apply[Settings, Option any](defaults Settings, options []Option) Settings {
	if len(options) == 0 {
		return defaults // and nothing is allocated
	}
	s := defaults
	for _, o := range options {
		if c, ok := any(o).(change[Settings]); ok {
			c.apply(&s)
		}
	}
	return s
}

// As returns options as those of another kind of call.
func As[To, From any](options []From) (converted []To) {
	for _, o := range options {
		to, _ := any(o).(To) // a nil option stays nil
		converted = append(converted, to)
	}
	return converted
}
