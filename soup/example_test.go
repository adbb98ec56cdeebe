package soup_test

import (
	"context"
	"fmt"
	"log"

	"github.com/life/life/soup"
)

func ExampleSearch() {
	results, err := soup.Search(context.Background(), "k_test", 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Objects)
	// Output: map[xp2_7:7 xs4_33:1 xs6_696:1]
}
