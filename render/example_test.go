package render_test

import (
	"fmt"
	"log"

	"github.com/life/life/pattern/builtin"
	"github.com/life/life/render"
)

func ExampleImage() {
	p, err := builtin.Load("glider")
	if err != nil {
		log.Fatal(err)
	}
	picture, err := render.Image(p, render.WithCellSize(10), render.WithoutGrid())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Bounds())
	// Output:
	// (0,0)-(50,50)
}
