package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/rules/traits"
	"github.com/life/life/rule"
)

func readRLE(b *builder) error {
	d := rleReader{builder: b}
	if err := d.preamble(); err != nil {
		return err
	}
	if err := d.body(); err != nil {
		return err
	}
	if err := d.Lines(d.trailingLine); err != nil {
		return err
	}
	return d.Finish(d.CenterOnGrid)
}

type rleReader struct {
	*builder
	headed        bool
	size          geom.Point
	cellsOnHeader []byte
}

// preamble reads up to the first line of cells.
func (d *rleReader) preamble() error {
	for d.cellsOnHeader == nil {
		next, _, _ := bytes.Cut(d.Head(), []byte("\n"))
		indented := bytes.TrimSpace(next)
		next = trimLine(next)
		isCells := len(next) > 0 && next[0] != '#' && findRLEHeader(next) < 0 && (!d.headed || !ruleStatement().Match(next[:min(len(next), 200)])) &&
			(d.headed || isRLECells(next) && (d.ahead.header != RLE || bytes.ContainsRune(next, '$')))
		if isCells && indented[0] == next[0] {
			break
		}
		raw, err := d.Line()
		switch {
		case errors.Is(err, io.EOF) && d.headed:
			d.place()
			return nil
		case errors.Is(err, io.EOF):
			return fault.Errorf(`%w: found neither an RLE header ("x = …") nor cells`, ErrFormat)
		case err != nil:
			return err
		case isCells:
			d.cellsOnHeader = bytes.Clone(trimLine(raw))
		default:
			if err := d.preambleLine(trimLine(raw)); err != nil {
				return d.Fail(err)
			}
		}
	}
	d.place()
	return nil
}

func (d *rleReader) preambleLine(line []byte) error {
	switch at := findRLEHeader(line); {
	case len(line) == 0:
		return nil
	case at > 0:
		whole := string(line) // a search for a rule overwrites the line
		return cmp.Or(d.Prose(whole[:at]), d.header(whole[at:]))
	case at == 0:
		return d.header(string(line))
	case line[0] != '#':
		return d.Prose(string(line))
	}
	return d.Tagged(string(line))
}

var nextField = lazily(`[,\s]\s*[A-Za-z_]\w*\s*=`)

// header reads "x = 3, y = 3, rule = B3/S23". More fields may follow, and then the cells.
func (d *rleReader) header(line string) error {
	d.headed = true
	const mostFields = 100
	for rest, fields := d.cutCells(line), 1; rest != ""; fields++ {
		if fields > mostFields {
			return fault.Errorf("the header's fields are %w of %d", text.ErrLimit, mostFields)
		}
		key, after, found := strings.Cut(rest, "=")
		key, after = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(after)
		if !found && remarkStart().FindStringIndex(rest) != nil && remarkStart().FindStringIndex(rest)[0] == 0 {
			return d.Comment(rest)
		}
		if !found {
			return fault.Errorf(`unexpected %.40q in the header: want "x = 3, y = 3, rule = B3/S23"`, rest)
		}
		end := strings.IndexAny(after, ", \t")
		if end < 0 {
			end = len(after)
		}
		var err error
		switch key {
		case "x":
			d.size.X, err = headerSide(key, after[:end])
		case "y":
			d.size.Y, err = headerSide(key, after[:end])
		case "rule":
			end, err = d.headerRule(after)
		default:
			if strings.Contains(after[:end], "/") && isRule(after[:end]) || strings.HasPrefix(key, "rule") {
				d.Warn(fmt.Sprintf(`line %d: the header's %.40q is not "rule", and is ignored`, d.LineNumber(), key))
			}
		}
		if err != nil {
			return err
		}
		rest = strings.TrimLeft(after[end:], ", \t")
	}
	return nil
}

var (
	wordEnd  = lazily(`\S[ \t]`)
	noSpaces = strings.NewReplacer(" ", "", "\t", "")
)

// cutCells returns a header without the cells that follow it on its line.
func (d *rleReader) cutCells(line string) string {
	first := strings.IndexAny(line, "$!")
	if first < 0 {
		return line
	}
	// They begin with the first word after the last field's value that only cells could spell.
	value := strings.LastIndexByte(line[:first], '=') + 1
	const mostWords = 40 // of a rule and a remark
	for _, gap := range wordEnd().FindAllStringIndex(line[value:first], mostWords) {
		at := value + gap[1] - 1
		// A first row that is empty proves nothing, so then the rows after it decide.
		row, rows := []byte(noSpaces.Replace(line[at:first])), []byte(noSpaces.Replace(line[at:]))
		if isRLECells(append(row, '$')) || line[first] == '$' && only(row, "."+digits) && (isRLECells(rows) || only(rows, ".$!"+digits)) {
			d.cellsOnHeader = []byte(line[at:])
			return line[:at]
		}
	}
	return line
}

func headerSide(key, value string) (int64, error) {
	side, err := strconv.ParseInt(value, 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fault.Errorf("the header's %s is %.40q, not a number", key, value)
	}
	return side, nil
}

// headerRule reads a rule, which may hold commas and spaces, up to the next field.
func (d *rleReader) headerRule(value string) (end int, err error) {
	end = len(value)
	if strings.Contains(value, "=") {
		if field := nextField().FindStringIndex(value); field != nil {
			end = field[0]
		}
	}
	if name := strings.TrimRight(value[:end], ", "); name != "" {
		err = d.SetRule(name)
	}
	return end, err
}

// place follows Golly on a finite grid: the header's box is centred, or failing that, starts at the grid's corner.
func (d *rleReader) place() {
	grid := d.Rule().Grid()
	if d.placed || grid == (rule.Grid{}) {
		return
	}
	room := traits.Of(d.Rule()).Area().Size()
	switch {
	case !d.headed:
		d.Floating = true
	case d.size.X > 0 && d.size.Y > 0 && d.size.X <= min(room.X, geom.MaxCoordinate) && d.size.Y <= min(room.Y, geom.MaxCoordinate):
		d.origin = geom.Point{X: -d.size.X / 2, Y: -d.size.Y / 2}
	default:
		d.origin = geom.Point{X: -grid.Width / 2, Y: -grid.Height / 2}
	}
}

// trailingLine keeps what follows "!" as comments.
func (d *rleReader) trailingLine(raw []byte) error {
	switch line := trimLine(raw); {
	case len(line) == 0:
		return nil
	case line[0] == '#':
		return d.lateTagged(string(line))
	case findRLEHeader(line) >= 0 || isRLECells(line):
		d.Warn(`more cells follow the "!" that ends the pattern, and are kept only as comments`)
		return d.Comment(string(line))
	default:
		return d.Prose(string(line))
	}
}
