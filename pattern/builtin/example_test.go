package builtin_test

import (
	"fmt"
	"log"

	"github.com/life/life/pattern/builtin"
)

func ExampleLoad() {
	p, err := builtin.Load("gosper-glider-gun")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Author, p.Board.Population(), p.Board.Bounds())
	// Output:
	// Bill Gosper 36 (0,0)-(36,9)
}
