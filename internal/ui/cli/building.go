package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/rules/automaton"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/internal/ui/words"
	"github.com/life/life/pattern"
	"github.com/life/life/rule"
	"github.com/life/life/sparse"
)

// building is the flags that run, edit, combine, diff and find share.
type building struct {
	input
	out  string
	json bool
}

func (b *building) register(cmd *cobra.Command) {
	b.input.register(cmd)
	b.registerLoss(cmd)
	cmd.Flags().StringVarP(&b.out, "output", "o", "", "save to `OUT`: .rle, .mc, .cells, .lif or .life, with or without .gz; - prints RLE")
	cmd.Flags().BoolVar(&b.json, "json", false, "print JSON")
}

// check finds a wrong call before the work.
func (b *building) check(files ...string) error {
	if err := cmp.Or(readOnce(files), keepsTheRest(b.out, files...)); err != nil {
		return err
	}
	if b.json && isStandardOutput(b.out) {
		return console.Usage(errors.New("--json and -o - both ask for standard output"))
	}
	return checkOutput(b.out)
}

// finish saves and describes a result.
func (b *building) finish(cmd *cobra.Command, p *pattern.Pattern) error {
	if b.out != "" {
		if err := b.keep(cmd.Context(), cmd, b.out, p); err != nil {
			return err
		}
	}
	return b.describe(cmd, p)
}

func (b *building) describe(cmd *cobra.Command, p *pattern.Pattern) error {
	switch {
	case b.json:
		return printJSON(cmd.OutOrStdout(), p.Board.Summary())
	case b.out == "":
		return summarize(cmd, p)
	}
	return nil
}

func sameRule(first string, a rule.Rule, second string, b rule.Rule) error {
	if a.Grid() != b.Grid() || !automaton.Of(a).SameTransitions(automaton.Of(b)) {
		return fmt.Errorf("%s is under rule %v, but %s is under %v: --rule puts both under one", first, a, second, b)
	}
	return nil
}

// parseNumbers reads whole numbers of either sign, such as -5 or 1e30. It returns nil unless there are just so many.
func parseNumbers(fields []string, count int) (numbers []*big.Int) {
	for _, field := range fields {
		digits, negative := strings.CutPrefix(strings.TrimSpace(field), "-")
		n, err := words.ParseCount(strings.TrimPrefix(digits, "+"))
		// Written in full, a coordinate may be beyond any count.
		if plain, ok := new(big.Int).SetString(strings.TrimSpace(field), 10); ok {
			n, err, negative = plain, nil, false
		}
		if len(fields) != count || err != nil {
			return nil
		}
		if negative {
			n.Neg(n)
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func parseWindow(flag, text string) (sparse.BigRect, error) {
	n := parseNumbers(strings.Split(text, ","), 4)
	if n == nil || n[2].Sign() <= 0 || n[3].Sign() <= 0 {
		return sparse.BigRect{}, errors.New(flag + " wants X,Y,WIDTH,HEIGHT, such as -10,-10,80,40")
	}
	return sparse.BigRect{X: n[0], Y: n[1], Width: n[2], Height: n[3]}, nil
}

func patternOf(w *world.World) *pattern.Pattern {
	return &pattern.Pattern{Board: world.Put(new(sparse.Board), w)}
}
