package plaintext_test

import (
	"log"
	"os"

	"github.com/life/life/pattern/builtin"
	"github.com/life/life/pattern/plaintext"
)

func ExampleWrite() {
	p, err := builtin.Load("glider")
	if err != nil {
		log.Fatal(err)
	}
	p.Author, p.Comments = "", nil
	if err := plaintext.Write(os.Stdout, p); err != nil {
		log.Fatal(err)
	}
	// Output:
	// !Name: glider
	// .O.
	// ..O
	// OOO
}
