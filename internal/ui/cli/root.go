// Package cli is the life command: a file for each subcommand, and none that computes.
package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/ui/console"
)

// New returns the command.
func New() *cobra.Command {
	root := &cobra.Command{
		Use:   "life",
		Short: "Conway's Game of Life on an infinite board",
		Long: `Conway's Game of Life on an infinite board.

FILE is a pattern in any format, or - for standard input. Where no such file
exists, it is a built-in pattern's name, an apgcode, a soup's id, a share link,
or RLE itself. FILE:LINE is one of several RLEs in a row.`,
		Example: `  life run acorn -g 5206
  life run gosper-glider-gun -g 1e30
  life analyze r-pentomino
  life view breeder.rle`,
	}
	root.AddCommand(newRun(), newRewind(), newSolve(), newConvert(), newEdit(), newCombine(), newDiff(), newFind(), newGrid(),
		newAnalyze(), newCensus(), newSearch(), newRender(), newPlot(), newView(), newPatterns())
	return root
}

// arguments checks that a command has the arguments that it names.
func arguments(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("missing %s", strings.Join(names[len(args):], " and "))
		case len(args) > len(names):
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}

func printJSON[T any](w io.Writer, value T) error { return json.NewEncoder(w).Encode(value) }

// printJoined prints the fields of two values as one object.
func printJoined[A, B any](w io.Writer, a A, b B) error {
	first, errA := json.Marshal(a)
	second, errB := json.Marshal(b)
	if err := cmp.Or(errA, errB); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "%s,%s\n", first[:len(first)-1], second[1:])
	return err
}

// report is lines of a label and a value.
type report struct{ strings.Builder }

// add leaves out a line with no value.
func (r *report) add(label, value string) {
	if value != "" {
		fmt.Fprintf(&r.Builder, "%-12s%s\n", label, console.Printable(value))
	}
}

func (r *report) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, r.String())
	return err
}
