// Package life runs Conway's Game of Life, and rules like it, on an infinite board.
//
// This package loads and saves patterns in any format. Start with
//
//	p, err := life.Load("gun.rle")
//	err = p.Board.Advance(ctx, 1_000_000)
//	err = life.Save("later.rle", p)
//
// and go on to these:
//
//   - sparse: the infinite board, and the options and kinds of error that all packages share
//   - bounded and convert: the m×n board of LeetCode 289, and a check of your own against ours
//   - rule: other rules, more states, and finite grids
//   - analyze, soup and render: what a pattern is, what random ones become, and what they look like
//   - rewind and solve: what came before a pattern, and a pattern that fits a description
//   - rle and pattern/…: one package for each format, and the classics in pattern/builtin
package life
