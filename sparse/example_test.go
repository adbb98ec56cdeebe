package sparse_test

import (
	"context"
	"fmt"
	"log"

	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

func Example() {
	b := new(sparse.Board)
	glider := []sparse.Cell{{X: 1, Y: 0}, {X: 2, Y: 1}, {X: 0, Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}}
	if err := b.Set(glider...); err != nil {
		log.Fatal(err)
	}
	if err := b.Advance(context.Background(), 4e15); err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.Bounds().Min)
	fmt.Println(b)
	// Output:
	// (1000000000000000,1000000000000000)
	// .O.
	// ..O
	// OOO
}

// A generation, written out: only the cells in the map can be alive next.
func ExampleBoard_NeighborCounts() {
	b, next := new(sparse.Board), new(sparse.Board)
	_ = b.Set(sparse.Cell{X: -1}, sparse.Cell{}, sparse.Cell{X: 1})
	for cell, count := range b.NeighborCounts() {
		if count == 3 || count == 2 && b.Alive(cell) {
			_ = next.Set(cell)
		}
	}
	b.Step()
	fmt.Println(b.Equal(next))
	// Output: true
}

// A fire (1) spreads through trees (2) and leaves ash (3).
func ExampleNew_ruleFromAFunction() {
	fire, err := rule.FromFunc("Fire", 4, func(state uint8, burning int) uint8 {
		switch {
		case state == 1:
			return 3
		case state == 2 && burning > 0:
			return 1
		}
		return state
	})
	if err != nil {
		log.Fatal(err)
	}
	b := sparse.New(fire)
	for x, state := range []uint8{1, 2, 2, 2, 0, 2} {
		_ = b.SetState(sparse.Cell{X: int64(x)}, state)
	}
	_ = b.Advance(context.Background(), 2, sparse.WithEngine(sparse.CountMap))
	fmt.Println(b)
	// Output: 33O2.2
}
