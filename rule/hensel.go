package rule

import "math/bits"

// henselShapes holds, for 1 to 4 live neighbours, one arrangement for each of
// Hensel's letters, in the order of henselLetters. The others of that letter
// are its rotations and reflections.
var henselShapes = [5][]Neighbors{
	1: {NorthEast, North},
	2: {
		North | NorthEast,     // a
		NorthEast | SouthEast, // c
		North | East,          // e
		North | South,         // i
		North | SouthEast,     // k
		NorthEast | SouthWest, // n
	},
	3: {
		North | NorthEast | East,          // a
		NorthEast | SouthEast | SouthWest, // c
		North | East | South,              // e
		NorthWest | North | NorthEast,     // i
		North | NorthEast | West,          // j
		North | East | SouthWest,          // k
		North | NorthEast | SouthEast,     // n
		North | NorthEast | SouthWest,     // q
		North | NorthEast | South,         // r
		North | SouthEast | SouthWest,     // y
	},
	4: {
		North | NorthEast | East | SouthEast,          // a
		NorthWest | NorthEast | SouthEast | SouthWest, // c
		North | East | South | West,                   // e
		North | NorthEast | SouthEast | South,         // i
		North | NorthEast | South | West,              // j
		North | NorthEast | SouthEast | West,          // k
		North | NorthEast | SouthEast | NorthWest,     // n
		North | NorthEast | East | SouthWest,          // q
		North | NorthEast | East | South,              // r
		North | NorthEast | South | NorthWest,         // t
		North | NorthEast | SouthWest | West,          // w
		North | NorthEast | SouthEast | SouthWest,     // y
		North | NorthEast | South | SouthWest,         // z
	},
}

// henselLetters returns the letters that may follow a count, in alphabetical order.
func henselLetters(count int) string {
	return [...]string{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"}[min(count, 8-count)]
}

// henselLetter names an arrangement. Above 4 neighbours it is the dead ones that are named.
func henselLetter(live Neighbors) string {
	if live.count() > 4 {
		live = ^live
	}
	ring := clockwise(live)
	for i, shape := range henselShapes[live.count()] {
		plain := clockwise(shape)
		mirrored := bits.RotateLeft8(bits.Reverse8(plain), 1)
		for turn := 0; turn < 8; turn += 2 {
			if turned := bits.RotateLeft8(ring, turn); turned == plain || turned == mirrored {
				return henselLetters(live.count())[i : i+1]
			}
		}
	}
	return ""
}

// clockwise reorders the bits from north onward, so that a quarter turn is a rotation by two.
func clockwise(live Neighbors) (ring uint8) {
	for i, neighbor := range [...]Neighbors{North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest} {
		if live&neighbor != 0 {
			ring |= 1 << i
		}
	}
	return ring
}
