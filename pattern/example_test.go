package pattern_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/life/life/pattern"
	"github.com/life/life/rle"
)

func ExampleSyntaxError() {
	_, err := rle.Read(strings.NewReader("x = 3, y = 3\nbo$\n2b%o$3o!"))
	if syntax, ok := errors.AsType[*pattern.SyntaxError](err); ok {
		fmt.Println(syntax.Line, syntax.Err)
	}
	// Output:
	// 3 unexpected character '%' among the cells
}
