package rle_test

import (
	"log"
	"os"
	"strings"

	"github.com/life/life/rle"
)

func Example() {
	p, err := rle.Read(strings.NewReader("#N Glider\nx = 3, y = 3\nbo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	p.Board.Step()
	if err := rle.Write(os.Stdout, p); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #CXRLE Pos=0,1 Gen=1
	// #N Glider
	// x = 3, y = 3, rule = B3/S23
	// obo$b2o$bo!
}
