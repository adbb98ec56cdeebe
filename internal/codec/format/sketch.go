package format

// A sketch is a pattern in RLE or plaintext with "?" for each cell that is left to choose. It goes through the usual
// readers, so it may be saved or pasted in any way that they know. It is read three times: with each "?" dead, with
// each "?" alive, and with every cell alive. The first two differ in the cells to choose, and the third is the rectangle.

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/geom"
	"github.com/life/life/internal/base/text"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/rule"
)

// LongestSketchSide is the most cells on a side of a sketch.
const LongestSketchSide = 1024

// Sketch is a document whose world has the cells that are drawn alive.
type Sketch struct {
	Document
	Box  geom.Rect // holds every cell that is drawn, even if dead
	Free []geom.Point
}

var (
	headerSize = lazily(`(?im)^(?:[^#!\n][^\n]*?)?\bx\s*=\s*(\d+)[\s,]+y\s*=\s*(\d+)`)
	signOfRLE  = lazily(`(?im)^[^#!\n]*(\bx\s*=\s*\d|\$|[\d?]o*!)`)
	// A row of a picture has no letters but marks, and does not begin as a comment does.
	meantAsRow = lazily(`^([01]+|(#*[^\pL\s!#]|#*[OoXx])([^\pL]|[OoXx])*)$`)
	hashedRow  = lazily(`(?m)^[\s>]*[.?#]*(#[.?]|[.?]#)[.?#]*[ \t]*$`)
)

// ReadSketch reads a sketch. A pattern in any other format is a sketch with no cell to choose.
func ReadSketch(r io.Reader, s Settings) (*Sketch, error) {
	f, all, err := openSketch(r, s)
	if err != nil {
		return nil, err
	}
	live, dead := "*", "."
	if f == RLE {
		live, dead = "o", "b"
	}
	var origin geom.Point
	placing := Format{read: func(b *builder) error {
		defer func() { origin = b.origin }()
		return f.read(b)
	}}
	read := func(replacements ...string) (*Document, error) {
		d, err := placing.readText(strings.NewReader(strings.NewReplacer(replacements...).Replace(all)), s)
		if err != nil {
			return nil, err
		}
		box, small := d.World.BigBounds().Small()
		if !small {
			return nil, geom.ErrOutOfRange
		}
		return d, checkSketchSize(box.Size())
	}
	drawn, err := read("?", dead)
	if err != nil {
		return nil, err
	}
	if under := drawn.World.Rule(); under.States() > 2 || under.Grid() != (rule.Grid{}) {
		return nil, fault.Errorf("a sketch under rule %v is %w: it needs two states and the infinite plane", under, rule.ErrUnsupported)
	}
	s.Rule, s.RuleName = new(drawn.World.Rule()), ""
	filled, err := read("?", live)
	whole := filled
	if err == nil && f == RLE {
		whole, err = read("?", live, ".", live, "b", live, "B", live)
	} else if err == nil && f == Plaintext {
		all = fillRows(all)
		whole, err = read()
	}
	if err != nil {
		return nil, err
	}
	sketch := &Sketch{Document: *drawn, Box: whole.World.Bounds(), Free: onlyIn(filled.World, drawn.World)}
	if f == RLE {
		sketch.Box = sketch.Box.Union(statedBox(all, origin))
	}
	if bounds := filled.World.Bounds().Union(drawn.World.Bounds()); !bounds.Empty() && !bounds.In(sketch.Box) {
		return nil, fault.New(`a line could be a remark or cells: begin a remark with "#C"`)
	}
	if sketch.Box.Empty() {
		return nil, fault.New("the sketch has no cells")
	}
	return sketch, checkSketchSize(sketch.Box.Size())
}

// openSketch returns a sketch's format, and its decoded text.
func openSketch(r io.Reader, s Settings) (f *Format, all string, err error) {
	const mostBytes, copies = 8 << 20, 4
	source, err := open(r, s.Budget)
	var lines bytes.Buffer
	if err == nil {
		err = source.Lines(func(line []byte) error {
			if lines.Len()+len(line) > mostBytes {
				return fault.Errorf("the sketch is %w of 8 MiB", text.ErrLimit)
			}
			lines.Write(line)
			lines.WriteByte('\n')
			return s.Budget.Check("the sketch", float64(copies*lines.Len()))
		})
	}
	if err != nil {
		return nil, "", err
	}
	if all = lines.String(); !signOfRLE().MatchString(all) {
		if all, err = tidyRows(all); err != nil {
			return nil, "", err
		}
	}
	for _, mark := range []string{"o", "*"} {
		if source, err = open(strings.NewReader(strings.ReplaceAll(all, "?", mark)), s.Budget); err == nil {
			err = tidyPost(source)
		}
		if err != nil {
			return nil, "", err
		}
		seen := survey(source.Head())
		if f = seen.format(); f == RLE && (seen.header == RLE || seen.cells == RLE) {
			break
		}
	}
	if f == nil {
		err = fault.Errorf(`%w: want RLE or plaintext, with "?" for a cell to choose`, ErrFormat)
	}
	return f, all, err
}

// tidyRows refuses a row with a stray mark, which the readers might take for a title or for counts.
// In a picture that is drawn with "#" it puts "*" instead, since a row with "?" that begins with "#" would be a comment.
func tidyRows(all string) (string, error) {
	var tidy strings.Builder
	hashes, number := hashedRow().MatchString(all), 0
	for line := range strings.Lines(all) {
		number++
		row := trimLine(unquote([]byte(line)))
		if hashes && only(row, ".?#") {
			line = strings.ReplaceAll(line, "#", "*")
		} else if stray := bytes.TrimLeft(row, ".?"+liveMarks); len(stray) > 0 && meantAsRow().Match(row) && (bytes.ContainsRune(row, '?') || only(row, "01")) {
			return "", &text.LineError{Line: number, Err: text.Unexpected(stray, `in a row of a sketch: want "." for dead, "O" for alive, and "?" for a cell to choose`)}
		}
		tidy.WriteString(line)
	}
	return tidy.String(), nil
}

// fillRows makes every cell of a picture alive, and leaves its other lines as they are.
func fillRows(all string) string {
	var filled strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(all, "?", "*")) {
		if isPicture(trimLine(unquote([]byte(line)))) {
			line = strings.ReplaceAll(line, ".", "*")
		}
		filled.WriteString(line)
	}
	return filled.String()
}

// statedBox returns the rectangle that RLE's header gives, which may hold dead cells that the rows leave out.
func statedBox(all string, origin geom.Point) geom.Rect {
	size := geom.Point{X: 1, Y: 1}
	if found := headerSize().FindStringSubmatch(all); found != nil {
		x, _ := strconv.ParseInt(found[1], 10, 32) // too large a number gives the largest
		y, _ := strconv.ParseInt(found[2], 10, 32)
		size = geom.Point{X: max(x, 1), Y: max(y, 1)}
	}
	return geom.Rect{Min: origin, Max: origin.Add(size)}
}

func checkSketchSize(size geom.Point) error {
	if max(size.X, size.Y) > LongestSketchSide {
		return fault.Errorf("a sketch of %d×%d cells is %w of %d a side", size.X, size.Y, text.ErrLimit, LongestSketchSide)
	}
	return nil
}

// onlyIn lists the cells that are alive in a and dead in b.
func onlyIn(a, b *world.World) (cells []geom.Point) {
	for p := range a.Cells {
		if b.State(p) == 0 {
			cells = append(cells, p)
		}
	}
	return cells
}
