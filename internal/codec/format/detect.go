package format

// A file's format is told from its head, in two steps. A line that announces a format settles it, wherever
// that line is, since a title above the pattern can look like anything. Failing that, the first line that
// looks like cells decides, unless all such lines could as well be words.

import (
	"bytes"
	"cmp"
	"io"

	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/text"
)

// A script for Golly, in Lua or Python, may quote a pattern. So may a web page.
var (
	scriptStart = lazily(`^((local )?g = golly|import (golly|glife)|from (golly import|glife))`)
	pageStart   = lazily(`(?is)^(<.*)?<(!doctype|html)`)
)

// open decodes an input, and refuses what is plainly not a pattern file.
func open(r io.Reader, budget memory.Budget) (*text.Source, error) {
	source, err := text.OpenWithin(budget, r)
	if err != nil {
		return nil, err
	}
	return source, refuse(source.Head())
}

// refuse returns an error for the head of what is plainly not a pattern file.
func refuse(head []byte) error {
	opening := bytes.TrimSpace(head)
	switch opening = opening[:min(len(opening), 512)]; {
	case len(opening) == 0 && len(head) < text.HeadBytes:
		return fault.Errorf("%w: the file is empty", ErrFormat)
	case bytes.HasPrefix(opening, []byte("<")) && pageStart().Match(opening):
		return fault.Errorf("%w: this is a web page (HTML)", ErrFormat)
	case bytes.HasPrefix(head, []byte(zipSignature)):
		return fault.Errorf("%w: this is a zip archive within another archive, so unpack that first", ErrFormat)
	case bytes.IndexByte(bytes.TrimRight(opening, "\x00"), 0) >= 0:
		return fault.Errorf("%w: this is binary data, or text in neither UTF-8 nor UTF-16 with a byte order mark", ErrFormat)
	}
	for line := range bytes.Lines(head) {
		if findRLEHeader(line) == 0 || bytes.HasPrefix(line, []byte("@RULE")) {
			break // a pattern's rule may quote a script
		}
		if (bytes.Contains(line, []byte("golly")) || bytes.Contains(line, []byte("glife"))) && scriptStart().Match(line) {
			return fault.Errorf("%w: this is a script for Golly, so run it there and save the pattern", ErrFormat)
		}
	}
	return nil
}

// signs are what the head of a file shows. Each format is nil if no line suggests one.
type signs struct {
	header   *Format // of the first line that announces a format
	cells    *Format // of the first line that looks like cells
	comments *Format // of the last comment
	prose    bool    // a line above the cells is not marked as a comment
	life105  bool    // old archives put "#Life 1.05" above cells in any form, so that line settles nothing
	blocks   bool    // a "#P" line places a block of cells
	hashRows bool    // the picture is drawn with "#"
}

// format returns the format that the signs point to, or nil.
func (s signs) format() *Format {
	switch {
	case s.header == nil && (s.cells == nil && s.life105 || s.cells == Plaintext && (s.life105 || s.blocks)):
		return Life105
	case s.prose:
		return cmp.Or(s.header, s.cells)
	}
	return cmp.Or(s.header, s.cells, s.comments)
}

var blockStart = lazily(`^#[Pp]($|\s|[-+]?\d+[\s,]+[-+]?\d+$)`)

func survey(head []byte) (s signs) {
	var liveMark, hashRow, hashAndDot, hashComment, plainlyCells bool
	for raw := range bytes.Lines(head) {
		line := trimLine(raw)
		if bytes.HasPrefix(line, []byte("@RULE")) && (s.cells != nil || s.life105) {
			break // a rule's description can look like anything
		}
		if len(line) == 0 {
			continue
		}
		if s.header = announcedBy(line); s.header == Life105 {
			s.header, s.life105 = nil, true
		} else if s.header != nil {
			return s
		}
		switch cells := cellsOf(line); {
		case isHashRow(line):
			hashRow, hashAndDot = true, hashAndDot || !isBanner(line)
		case line[0] == '#':
			s.comments, hashComment, s.blocks = RLE, true, s.blocks || line[1]|0x20 == 'p' && blockStart().Match(line)
		case line[0] == '!':
			s.comments = Plaintext
		case cells == nil || cells == Life106 && s.prose && !s.life105:
			s.prose = s.prose || s.cells == nil
		default:
			// What looked like a row of a picture may have been the start of RLE.
			if s.cells == nil || s.cells == Plaintext && cells == RLE && bytes.ContainsAny(line, "$!") {
				s.cells = cells
			}
			liveMark = liveMark || cells == Plaintext && bytes.ContainsAny(line, liveMarks)
			plainlyCells = plainlyCells || !couldBeAWord(line, s.prose)
		}
	}
	if s.cells != nil && !plainlyCells {
		s.cells, s.prose = nil, true
	}
	// Rows of "#" alone are cells beside rows of dots, or when the file has nothing else.
	if s.hashRows = !liveMark && (hashAndDot || hashRow && (s.cells == Plaintext || s.cells == nil && !hashComment && !s.prose)); s.hashRows {
		s.cells = cmp.Or(s.cells, Plaintext)
	}
	return s
}

// announcedBy returns the format whose header a trimmed line is, in any case and with any spaces, or nil.
func announcedBy(line []byte) *Format {
	if findRLEHeader(line) >= 0 {
		return RLE
	}
	if line[0] != '#' && line[0] != '[' {
		return nil
	}
	start := bytes.ToLower(bytes.Join(bytes.Fields(line[:min(len(line), 24)]), nil))
	for header, f := range headers {
		if bytes.HasPrefix(start, []byte(header)) {
			return f
		}
	}
	return nil
}

var headers = map[string]*Format{"[m2]": Macrocell, "#mcell": MCell, "#life1.05": Life105, "#life1.06": Life106}

// cellsOf returns the format whose cells a trimmed line looks like, or nil.
func cellsOf(line []byte) *Format {
	switch {
	case isPicture(line):
		return Plaintext
	case isRLECells(line):
		return RLE
	case isCoordinates(line):
		return Life106
	}
	return nil
}

// couldBeAWord reports whether a line of cells has nothing but a mixture of letters, as "Bob!" has.
// RLE's letters in one case, as in "obo!", count as a word only below prose.
func couldBeAWord(line []byte, belowProse bool) bool {
	plainRLE := only(line, "bo! ") || only(line, "BO! ")
	return only(line, "boxBOX! ") && !only(line, string(line[:1])) && (belowProse || !plainRLE)
}
