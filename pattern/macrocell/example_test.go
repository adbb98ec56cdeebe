package macrocell_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/life/life/pattern/macrocell"
)

func ExampleRead() {
	p, err := macrocell.Read(strings.NewReader("[M2]\n**$**$\n4 1 1 1 1\n5 2 2 2 2\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Board.Population(), "cells in", p.Board.Bounds())
	// Output:
	// 64 cells in (-16,-15)-(10,11)
}
