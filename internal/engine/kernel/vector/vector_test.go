package vector

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// A random program keeps more values alive than there are registers, so it also tests spilling.
func TestRandomProgramsComputeWhatTheySay(t *testing.T) {
	for _, isa := range ISAs {
		for seed := uint64(0); seed < 40 && isa.Available(); seed++ {
			rng, p := rand.New(rand.NewPCG(seed, 1)), NewProgram(isa)
			const inputs, operations, lanes = 6, 120, 8
			m := Machine{Words: Aligned((inputs + operations) * lanes)}
			at := func(i int) int { return i * lanes }
			var values []Value
			var want [][]uint64
			for i := range inputs {
				for lane := range isa.Lanes {
					m.Words[at(i)+lane] = rng.Uint64()
				}
				values, want = append(values, p.Load(Words.At(at(i)))), append(want, slices.Clone(m.Words[at(i):][:isa.Lanes]))
			}
			for range operations {
				i, j, by := rng.IntN(len(values)), rng.IntN(len(values)), 1+rng.IntN(63)
				x, y, a, b := values[i], values[j], want[i], want[j]
				var value Value
				var lane func(l int) uint64
				switch rng.IntN(7) {
				case 0:
					value, lane = p.And(x, y), func(l int) uint64 { return a[l] & b[l] }
				case 1:
					value, lane = p.Or(x, y), func(l int) uint64 { return a[l] | b[l] }
				case 2:
					value, lane = p.Xor(x, y), func(l int) uint64 { return a[l] ^ b[l] }
				case 3:
					value, lane = p.AndNot(x, y), func(l int) uint64 { return a[l] &^ b[l] }
				case 4:
					value, lane = p.ShiftLeft(x, by), func(l int) uint64 { return a[l] << by }
				case 5:
					value, lane = p.ShiftRight(x, by), func(l int) uint64 { return a[l] >> by }
				default:
					value, lane = p.IsZero(p.And(x, p.Constant(3))), func(l int) uint64 { return min(a[l]&3, 1) - 1 }
				}
				result := make([]uint64, isa.Lanes)
				for l := range result {
					result[l] = lane(l)
				}
				values, want = append(values, value), append(want, result)
			}
			for i := inputs; i < len(values); i += 2 {
				p.Store(Words.At(at(i)), values[i])
			}
			routine, err := isa.Compile(p)
			require.NoError(t, err)
			m.Run(routine)
			for i := inputs; i < len(values); i += 2 {
				require.Equal(t, want[i], m.Words[at(i):][:isa.Lanes], "%s, seed %d, value %d", isa.Name, seed, i)
			}
		}
	}
}
