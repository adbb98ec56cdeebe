package life106_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/life/life/pattern/life106"
)

func ExampleRead() {
	p, err := life106.Read(strings.NewReader("#Life 1.06\n-1 5\n1 6\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Board.Bounds())
	// Output:
	// (-1,5)-(2,7)
}
