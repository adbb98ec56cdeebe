package kernel

// evolveLife advances a window by Conway's rule, far enough out that the rows
// in [top, bottom) come out right.
func evolveLife(w *window, generations, top, bottom int) {
	for toCome := generations - 1; toCome >= 0; toCome-- {
		// Leave out the rows that cannot reach the result, and the empty ones at either end.
		rows := w[top-toCome-1 : bottom+toCome+1]
		for len(rows) > 2 && rows[0]|rows[1]|rows[2] == 0 {
			rows = rows[1:]
		}
		for n := len(rows); n > 2 && rows[n-1]|rows[n-2]|rows[n-3] == 0; n-- {
			rows = rows[:n-1]
		}
		stepLife(rows)
	}
}

// stepLife advances all but the first and last row by one generation.
func stepLife(rows []uint64) {
	above, row := rows[0], rows[1]
	for y := 2; y < len(rows); y++ {
		below := rows[y]
		// Count each column in two bits, without the cell itself and with it.
		pairOnes, pairTwos := above^below, above&below
		ones, twos := pairOnes^row, pairTwos|pairOnes&row

		// Add the columns on either side. Two or three neighbours is exactly one two.
		odd, carry := addBits(ones<<1, ones>>1, pairOnes)
		west, east := twos<<1, twos>>1
		oneTwo := (west ^ east ^ pairTwos ^ carry) & ((west | east) ^ (pairTwos | carry))

		rows[y-1] = oneTwo & (odd | row)
		above, row = row, below
	}
}

// addBits is 64 full adders side by side.
func addBits(a, b, c uint64) (sum, carry uint64) {
	return a ^ b ^ c, a&b | (a^b)&c
}
