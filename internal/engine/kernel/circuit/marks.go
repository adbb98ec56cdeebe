package circuit

import "github.com/life/life/internal/rules/automaton"

// Under History and Super the lowest plane is the live cells, so it takes the base rule's gates.
// The rest follows the cases of automaton's nextMark, each as a wire of the cells that it applies to.

type marks struct {
	*graph
	rule   *automaton.Definition
	planes []Wire
}

type stateSet = automaton.StateSet

func (m marks) next() []Wire {
	const deadStates, wall = ^automaton.AliveStates, 1 << automaton.Wall
	alive, rows := m.planes[0], []string{m.rule.ByLive[:automaton.LiveSets], m.rule.ByLive[automaton.LiveSets:]}
	lives := m.twoStates(rows, alive)
	walled := m.sees(wall)
	spared := m.andNot(ones, m.and(walled, m.is(automaton.Fragile, ^stateSet(0))))
	stays, dead := m.andNot(m.and(alive, lives), walled), m.andNot(spared, alive)
	dies, born := m.andNot(m.and(alive, spared), stays), m.and(dead, m.andNot(lives, m.is(wall, deadStates)))

	next := make([]Wire, len(m.planes))
	// become gives some cells, whose states are among a set, a state that follows from their own.
	become := func(cells Wire, among stateSet, result func(state uint8) uint8) {
		for p := range next {
			var set stateSet
			for state := range uint8(m.rule.States) {
				set |= stateSet(result(state)>>p&1) << state
			}
			next[p] = m.or(next[p], m.and(cells, m.is(set, among)))
		}
	}
	always := func(cells Wire, state uint8) { become(cells, 1, func(uint8) uint8 { return state }) }

	become(dies, automaton.AliveStates, func(state uint8) uint8 { return automaton.AfterDeath[state] })
	const marked = 1<<4 | 1<<8
	onMark := m.and(born, m.is(marked, deadStates&^wall))
	become(onMark, marked, func(state uint8) uint8 { return state - 1 })
	m.children(m.andNot(born, onMark), always)

	rest := m.andNot(m.andNot(dead, born), m.is(1<<14, deadStates))
	for state, label := range automaton.Spreading[:m.rule.States] {
		if label.By != 0 {
			spreads := m.and(m.and(rest, m.is(1<<state, deadStates)), m.sees(label.By))
			always(spreads, label.To)
			rest = m.andNot(rest, spreads)
		}
	}
	become(m.or(stays, rest), ^stateSet(0), func(state uint8) uint8 { return state })
	return next
}

// children gives the cells that are born the states that their parents hand on.
func (m marks) children(born Wire, give func(cells Wire, state uint8)) {
	for _, kind := range [...]struct{ hidden, shown stateSet }{{1 << 3, automaton.Unmarked}, {1 << 7, automaton.Colored}} {
		var some, several Wire
		for state := range m.rule.States {
			parent := m.sees(kind.shown & (1 << state))
			some, several = m.or(some, parent), m.or(several, m.and(some, parent))
		}
		inherits := m.andNot(m.andNot(m.and(born, some), several), m.sees(automaton.AliveStates&^kind.hidden&^kind.shown))
		for state := range uint8(m.rule.States) {
			give(m.and(inherits, m.sees(kind.shown&(1<<state))), state)
		}
		born = m.andNot(born, inherits)
	}
	const noTrail = automaton.Unmarked | 1<<7
	mixed := m.andNot(m.and(born, m.sees(noTrail)), m.sees(automaton.AliveStates&^noTrail))
	give(mixed, 13)
	give(m.andNot(born, mixed), 1)
}

// sees returns the cells with a neighbour whose state is in a set.
func (m marks) sees(set stateSet) Wire {
	cells := m.is(set, ^stateSet(0))
	row := func(members uint8) Wire {
		pick := func(bit int, w Wire) Wire { return w * Wire(members>>bit&1) }
		return m.or(m.or(pick(0, m.from(West, cells)), pick(2, m.from(East, cells))), pick(1, cells))
	}
	around := m.rule.Neighborhood
	return m.or(m.or(m.from(North, row(around)), m.from(South, row(around>>5))), row(around>>3&1|around>>2&4))
}

// is returns the cells whose state is in a set. It is right for those whose state is among another.
func (m marks) is(set, among stateSet) Wire {
	return m.decide(set, among&(1<<m.rule.States-1), len(m.planes)-1)
}

// decide asks the planes from one downward, and skips those that make no difference.
func (m marks) decide(set, among stateSet, plane int) Wire {
	switch {
	case set&among == 0:
		return zeros
	case among&^set == 0:
		return ones
	}
	half := 1 << plane
	low, lowAmong, high, highAmong := set&(1<<half-1), among&(1<<half-1), set>>half, among>>half
	if (low^high)&lowAmong&highAmong == 0 {
		return m.decide(low&lowAmong|high&highAmong, lowAmong|highAmong, plane-1)
	}
	bit := m.planes[plane]
	return m.or(m.and(m.decide(high, highAmong, plane-1), bit), m.andNot(m.decide(low, lowAmong, plane-1), bit))
}
