package patternio

import (
	"bytes"
)

// Format is a kind of file.
type Format uint8

// The formats.
const (
	Unknown Format = iota
	RLE
	Plaintext
	Life105
	Life106
	Macrocell
	MCell
)

// Detect tells a format from the head of a file. A line that announces one counts
// for more than the look of the cells, since a title above it can look like anything.
func Detect(head []byte) Format {
	announced, blocks, comments := Unknown, false, Unknown
	byCells, prose := Unknown, false
	for line := range bytes.Lines(head) {
		line = bytes.TrimSpace(line)
		switch key := squeeze(line); {
		case len(line) == 0:
		case IsRLEHeader(line):
			return RLE
		case bytes.HasPrefix(key, []byte("[m2]")):
			return Macrocell
		case bytes.HasPrefix(key, []byte("#mcell")):
			return MCell
		case bytes.HasPrefix(key, []byte("#life1.06")):
			return Life106
		case bytes.HasPrefix(key, []byte("#life1.05")):
			announced = Life105 // though old archives put this above RLE too
		case line[0] == '#':
			blocks, comments = blocks || bytes.HasPrefix(key, []byte("#p")), RLE
		case line[0] == '!':
			comments = Plaintext
		case byCells != Unknown:
		case IsPicture(line):
			byCells = Plaintext
		case IsRLECells(line):
			byCells = RLE
		case !prose && len(bytes.Fields(line)) == 2 && len(bytes.Trim(line, "+-0123456789 \t")) == 0:
			byCells = Life106
		default:
			prose = true
		}
	}
	switch {
	case announced != Unknown || blocks && byCells == Plaintext:
		return Life105
	case byCells != Unknown || prose:
		return byCells
	}
	return comments
}

// squeeze returns the start of a line in lower case, without spaces.
func squeeze(line []byte) []byte {
	if len(line) == 0 || line[0] != '#' && line[0] != '[' {
		return nil
	}
	return bytes.ToLower(bytes.Join(bytes.Fields(line[:min(len(line), 24)]), nil))
}

// IsRLEHeader reports whether a trimmed line begins "x =".
func IsRLEHeader(line []byte) bool {
	return len(line) > 1 && line[0]|0x20 == 'x' && bytes.HasPrefix(bytes.TrimSpace(line[1:]), []byte("="))
}

// IsRLECells reports whether a trimmed line can only be the start of the cells of an RLE file.
func IsRLECells(line []byte) bool {
	cells, _, ended := bytes.Cut(line, []byte("!"))
	only := func(set string) bool { return len(bytes.Trim(cells, set+"0123456789$ \t")) == 0 }
	rows := bytes.ContainsRune(cells, '$')
	return only("boBO") && bytes.ContainsAny(cells, "boBO") && (ended || rows || bytes.ContainsAny(cells, "0123456789")) ||
		rows && only("boxyz.A") && bytes.ContainsAny(cells, "oxyzA")
}

// IsPicture reports whether a trimmed line is meant as a row of cells: most of it
// is dots and marks. A row with a slip in it is then an error, and not taken for a title.
func IsPicture(line []byte) bool {
	marks := 0
	for _, c := range line {
		if c == '.' || c == 'O' || c == '*' || c == 'o' || c == 'X' {
			marks++
		}
	}
	spaces := bytes.Count(line, []byte(" "))
	return marks > 0 && !bytes.ContainsAny(line, "$!") &&
		(marks+spaces == len(line) || 2*marks > len(line) && bytes.ContainsAny(line, ".*"))
}
