package cli

// In a batch, each pattern has a paragraph, or lines of JSON, that say where it came from.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/life/life/internal/ui/console"
)

type heading struct {
	Source string `json:"source"`
	Error  string `json:"error,omitempty"`
}

// headed is standard output for one pattern. Each write is whole lines.
type headed struct {
	*batch
	heading
	begun bool
}

func (h *headed) Write(lines []byte) (int, error) {
	var r report
	switch {
	case h.json && len(lines) == 0:
		return 0, printJSON(h.cmd.OutOrStdout(), h.heading)
	case h.json:
		for line := range bytes.Lines(lines) {
			if err := printJoined(&r, h.heading, json.RawMessage(line)); err != nil {
				return 0, err
			}
		}
	default:
		if !h.begun {
			r.add("pattern", h.Source)
		}
		r.add("error", h.Error)
		r.Write(lines)
	}
	h.begun = true
	return len(lines), r.writeTo(h.cmd.OutOrStdout())
}

// print prints a result, or the end of one that has been going to out.
func (b *batch) print(it item, r *result, out *headed) error {
	console.Alive()
	if out == nil {
		out = &headed{batch: b, heading: heading{Source: it.source()}}
	}
	if r.messages.Len() > 0 {
		b.cmd.PrintErr(r.messages.String())
	}
	if r.err != nil {
		b.failed, out.Error = true, console.Explain(b.cmd.Context(), r.err)
		if !errors.Is(r.err, context.Canceled) || b.quiet {
			b.cmd.PrintErrln("life:", console.Printable(out.Source+": "+strings.TrimPrefix(out.Error, it.file+": ")))
		} else if r.output.Len() == 0 {
			r.output.WriteString(b.unfinished)
		}
	}
	if b.printed != nil {
		if err := b.printed(r); err != nil {
			return err
		}
	}
	if !b.json {
		r.output.WriteByte('\n')
	}
	if b.quiet || out.begun && r.output.Len() == 0 && r.err == nil {
		return nil
	}
	_, err := out.Write(r.output.Bytes())
	return err
}
