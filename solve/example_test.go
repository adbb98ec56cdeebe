package solve_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/life/life/solve"
)

func Example() {
	speed, err := solve.ParseSpeed("c/4d")
	if err != nil {
		log.Fatal(err)
	}
	result, err := solve.Find(context.Background(), speed, solve.Box(5, 5), solve.Smallest())
	if err != nil {
		log.Fatal(err)
	}
	for _, ship := range result.Answers {
		fmt.Println(ship.Apgcode, "has", ship.Board.Population(), "cells; proved smallest:", result.Exhausted)
	}
	// Output: xq4_153 has 5 cells; proved smallest: true
}

func ExampleReadSketch() {
	sketch, err := solve.ReadSketch(strings.NewReader("OO..\nO.O.\n..??\n..??\n"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := solve.Find(context.Background(), solve.Period(1), solve.Around(sketch, 0), solve.Smallest())
	if err != nil {
		log.Fatal(err)
	}
	for _, answer := range result.Answers {
		fmt.Println(answer.Board)
	}
	// Output:
	// OO..
	// O.O.
	// ..O.
	// ..OO
}
