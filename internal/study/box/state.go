package box

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/study/problem"
)

// A state is a byte for the version, the cases that are still open, and a checksum of all that and of the problem.
// A case is its number of choices and then each choice, all as unsigned varints. What the solvers learnt is left out.
const stateVersion = 1

var errDamaged = fault.New("the saved search is damaged, or belongs to another problem")

func checksum(p problem.Problem, body []byte) uint32 {
	description := fmt.Append(transitions(p.Rule), p.Period, p.Shift.X, p.Shift.Y, p.Width, p.Height, len(p.Symmetry), len(p.Sketch))
	return crc32.ChecksumIEEE(append(description, body...))
}

func encodeState(p problem.Problem, cases []*subcase) []byte {
	state := []byte{stateVersion}
	for _, c := range cases {
		state = binary.AppendUvarint(state, uint64(len(c.choices)))
		for _, choice := range c.choices {
			state = binary.AppendUvarint(state, uint64(choice))
		}
	}
	return binary.LittleEndian.AppendUint32(state, checksum(p, state))
}

func decodeState(p problem.Problem, state []byte) (cases []*subcase, err error) {
	end := len(state) - crc32.Size
	if end < 1 || checksum(p, state[:end]) != binary.LittleEndian.Uint32(state[end:]) {
		return nil, errDamaged
	}
	if state[0] != stateVersion {
		return nil, fault.Errorf("the saved search has version %d, and this program reads version %d", state[0], stateVersion)
	}
	for rest, wanted := state[1:end], uint64(0); len(rest) > 0 || wanted > 0; {
		number, size := binary.Uvarint(rest)
		if size <= 0 || number >= uint64(2*p.Width*p.Height*p.Period) {
			return nil, errDamaged
		}
		if rest = rest[size:]; wanted == 0 {
			cases, wanted = append(cases, new(subcase)), number
		} else {
			last := cases[len(cases)-1]
			last.choices, wanted = append(last.choices, choice(number)), wanted-1
		}
	}
	return cases, nil
}
