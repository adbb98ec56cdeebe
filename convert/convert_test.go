package convert_test

import (
	"fmt"
	"log"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/bounded"
	"github.com/life/life/convert"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// This solution has the classic bug: it overwrites cells that their neighbours have yet to count.
func ExampleCompare() {
	gameOfLife := func(board [][]int) {
		for row := range board {
			for col := range board[row] {
				live := -board[row][col]
				for r := max(row-1, 0); r <= min(row+1, len(board)-1); r++ {
					for c := max(col-1, 0); c <= min(col+1, len(board[r])-1); c++ {
						live += board[r][c]
					}
				}
				if live == 3 {
					board[row][col] = 1
				} else if live != 2 {
					board[row][col] = 0
				}
			}
		}
	}
	difference, err := convert.Compare(gameOfLife, [][]int{{0, 0, 0}, {1, 1, 1}, {0, 0, 0}}, 10)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(difference)
	// Output:
	// generation 1, row 0, column 2: got 1, want 0
	// before   got      want
	// - - -    - - -    - - -
	// 0 0 -    1 1 -    1 0 -
	// 1 1 -    0 1 -    1 0 -
}

func TestRoundTrips(t *testing.T) {
	r := rule.MustParse("WireWorld")
	board, window := testkit.Matrix(testkit.Rand(1), 40, 70, 4), testkit.Box(-1e15, 29, 70, 40)
	b, err := convert.ToSparse(board, window.Min, convert.WithRule(r))
	require.NoError(t, err)
	back, err := convert.ToBounded(b, window)
	require.NoError(t, err)
	require.Equal(t, board, back)

	g, err := convert.ToGrid(b, window)
	require.NoError(t, err)
	require.Equal(t, board, g.Board())
	again, err := convert.GridToSparse(g, window.Min)
	require.NoError(t, err)
	testkit.RequireSame(t, b, again, "")
}

func TestClipped(t *testing.T) {
	require.EqualValues(t, 2, convert.Clipped(testkit.Draw("OOO", "O.O"), testkit.Box(0, 0, 2, 9)))
}

func TestRefusals(t *testing.T) {
	b := new(sparse.Board)
	everywhere := sparse.Rect{Min: sparse.Cell{X: math.MinInt64, Y: math.MinInt64}, Max: sparse.Cell{X: math.MaxInt64, Y: math.MaxInt64}}
	for _, window := range []sparse.Rect{testkit.Box(0, 0, 1e9, 1e9), testkit.Box(0, 0, 0, 1e18), everywhere} {
		_, err := convert.ToBounded(b, window)
		require.ErrorIs(t, err, sparse.ErrMemoryLimit)
	}
	_, err := convert.ToGrid(b, testkit.Box(0, 0, 1e9, 1e9))
	require.ErrorIs(t, err, sparse.ErrMemoryLimit)
	_, err = convert.ToBounded(b, testkit.Box(0, 0, -1, 1))
	require.ErrorContains(t, err, "wrong way round")
	_, err = convert.ToSparse([][]int{{0, 1}}, sparse.Cell{X: sparse.MaxCoordinate})
	require.ErrorIs(t, err, sparse.ErrOutOfRange)
	_, err = convert.ToSparse([][]int{{7}}, sparse.Cell{})
	require.ErrorAs(t, err, new(*bounded.BoardError))
	_, err = convert.Compare(func(board [][]int) { board[0] = nil }, [][]int{{1}}, 1)
	require.ErrorContains(t, err, "length of a row")
}
