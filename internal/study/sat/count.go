package sat

// Count returns up to limit literals, of which literal k is true if more than k of the given ones are.
// So a clause of its negation allows at most k. Neighbours in the list are counted together first.
func (s *Solver) Count(literals []Lit, limit int) ([]Lit, error) {
	if len(literals) <= 1 {
		return literals[:min(len(literals), limit)], nil
	}
	a, err := s.Count(literals[:len(literals)/2], limit)
	if err != nil {
		return nil, err
	}
	b, err := s.Count(literals[len(literals)/2:], limit)
	if err != nil {
		return nil, err
	}
	return s.sum(a, b, limit)
}

// sum adds two counts. Short ones get a clause for each pair of values, and long ones Batcher's odd-even merge.
func (s *Solver) sum(a, b []Lit, limit int) (total []Lit, err error) {
	const mostPairs = 1024
	limit = min(limit, len(a)+len(b))
	if len(a)*len(b) <= mostPairs {
		for range limit {
			total = append(total, s.Variable())
		}
		a, b = append([]Lit{True}, a...), append([]Lit{True}, b...)
		for i, x := range a {
			for j, y := range b {
				if i+j > 0 && i+j <= limit {
					s.Clause(x.Not(), y.Not(), total[i+j-1])
				}
			}
		}
		return total, s.check()
	}
	var halves [2][]Lit
	for first := range halves {
		if halves[first], err = s.sum(alternate(a[first:]), alternate(b[first:]), limit/2+1); err != nil {
			return nil, err
		}
	}
	// The count of the even places is that of the odd places, or one or two more.
	even, odd := append(halves[0], False), append(halves[1], False)
	total = append(total, even[0])
	for i := 0; len(total) < limit; i++ {
		x, y, either, both := even[i+1], odd[i], s.Variable(), s.Variable()
		s.Clause(x.Not(), either)
		s.Clause(y.Not(), either)
		s.Clause(x.Not(), y.Not(), both)
		total = append(total, either, both)
	}
	return total[:limit], nil
}

func alternate(literals []Lit) (some []Lit) {
	for i := 0; i < len(literals); i += 2 {
		some = append(some, literals[i])
	}
	return some
}
