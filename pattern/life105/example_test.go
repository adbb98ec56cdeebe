package life105_test

import (
	"log"
	"os"

	"github.com/life/life/pattern/builtin"
	"github.com/life/life/pattern/life105"
)

func ExampleWrite() {
	p, err := builtin.Load("glider")
	if err != nil {
		log.Fatal(err)
	}
	p.Author, p.Comments = "", nil
	if err := life105.Write(os.Stdout, p); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #Life 1.05
	// #D Name: glider
	// #N
	// #P 0 0
	// .*
	// ..*
	// ***
}
