package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/life/life/bounded"
	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/option"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/rewind"
)

// isMatrix reports whether a stream begins as a JSON matrix does, perhaps after a label. Macrocell begins with "[M2]".
func isMatrix(in *bufio.Reader) bool {
	head, _ := in.Peek(in.Size()) // the readers meet any error again
	return regexp.MustCompile(`^\x{feff}?[\w\s:=]*\[\s*[\[\]]`).Match(head)
}

// run looks at the beginning of FILE, to tell a matrix from a pattern.
func (c *rewindCommand) run(cmd *cobra.Command, args []string) error {
	name := args[0]
	if c.json && isStandardOutput(c.out) {
		return c.check()
	}
	label := "standard input"
	info, missing := os.Stat(name)
	if name != standardStream {
		if missing != nil || info.IsDir() {
			return c.rewindPattern(cmd, name, name)
		}
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it is only read
		cmd.SetIn(file)
		label = name
	}
	in := bufio.NewReader(console.Input(cmd))
	if isMatrix(in) {
		return c.rewindMatrix(cmd, label, in)
	}
	if name == standardStream || !info.Mode().IsRegular() {
		cmd.SetIn(in) // a pipe can be read only once
		return c.rewindPattern(cmd, name, standardStream)
	}
	return c.rewindPattern(cmd, name, name)
}

func (c *rewindCommand) rewindMatrix(cmd *cobra.Command, name string, in io.Reader) error {
	c.memory.LimitGarbage()
	if cmd.Flag("margin").Changed {
		return console.Usage(errors.New("--margin is not for a matrix, all of which is searched"))
	}
	r, err := c.rule.Find(cmd)
	write, toFile := (*bounded.Grid).WriteJSON, c.out != "" && !isStandardOutput(c.out)
	if err == nil && toFile {
		write, err = byExtension(c.out, map[string]func(*bounded.Grid, io.Writer) error{".json": write, ".pbm": (*bounded.Grid).WritePBM})
	}
	if err != nil {
		return err
	}
	settings := []bounded.Option{bounded.WithRule(r), bounded.WithMemoryLimit(int64(c.memory))}
	grid, err := bounded.ReadJSON(in, settings...)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if c.smallest {
		defer console.Finishing()() // an interrupt asks for the best so far
	}
	result, err := seekParent(c, cmd, func(ctx context.Context, options []rewind.SearchOption) (rewind.Result[[][]int], error) {
		return rewind.Matrix(ctx, grid.Board(), int64(c.generations), append(option.As[rewind.MatrixOption](options), rewind.WithRule(r))...)
	})
	answer := rewindAnswer{result.Found, result.Orphan, result.Smallest, nil}
	if err != nil || !result.Found {
		return c.explainNone(cmd, name, answer, err, fmt.Errorf("no matrix of its size leads to %s in %d generations", name, c.generations))
	}
	parent, err := bounded.GridOf(result.Parent, settings...)
	if err == nil && toFile {
		err = atomicfile.Write(c.out, func(w io.Writer) error { return write(parent, w) })
	}
	switch {
	case err == nil && c.json:
		return printJoined(cmd.OutOrStdout(), answer, struct {
			Population int64   `json:"population"`
			Parent     [][]int `json:"parent"`
		}{parent.Population(), result.Parent})
	case err == nil && !toFile:
		return write(parent, cmd.OutOrStdout())
	}
	return err
}
