package mcell_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/life/life/pattern/mcell"
)

func ExampleRead() {
	p, err := mcell.Read(strings.NewReader("#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#BOARD 60x40\n#WRAP 1\n#L 2A$2B\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Board.Rule())
	fmt.Println(p.Board)
	// Output:
	// /2/3:T60,40
	// OO
	// 22
}
