package format

import (
	"bytes"
	"cmp"
	"io"
	"iter"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/base/text"
)

// Several RLEs in a row are several patterns. The next begins at a header, or at cells after a "!",
// together with the comments just above that. A rule that follows a pattern stays with it.

// Split yields the text of each pattern in an input, and holds only that one. An input in another format is one pattern.
func Split(r io.Reader, budget memory.Budget) iter.Seq2[text.Part, error] {
	return func(yield func(text.Part, error) bool) {
		if err := split(r, budget, func(part text.Part) bool { return yield(part, nil) }); err != nil {
			yield(text.Part{}, err)
		}
	}
}

func split(r io.Reader, budget memory.Budget, yield func(text.Part) bool) error {
	r, zipped, err := isZip(r)
	if err != nil {
		return err
	}
	s := splitter{firstLine: 1}
	if zipped {
		if s.text, err = readAll(r, budget); err == nil {
			yield(s.cut(len(s.text)))
		}
		return err
	}
	source, isRLE, err := openStream(r, budget)
	if err != nil {
		return err
	}
	for ended := false; !ended; {
		block, err := source.Block()
		if err := cmp.Or(err, budget.Check("the file's text", 3*float64(len(s.text)+len(block)))); err != nil {
			return err
		}
		s.text = append(s.text, block...)
		source.Skip(len(block))
		if ended = len(block) == 0; ended && isRLE && !bytes.HasSuffix(s.text, []byte("\n")) {
			s.text = append(s.text, '\n')
		}
		for isRLE && s.scan() {
			if !yield(s.cut(s.settled)) {
				return nil
			}
		}
	}
	yield(s.cut(len(s.text)))
	return nil
}

// HasSeveral reports whether [Split] would find a second pattern in an input. It holds only a line, and reads no further than it must.
// An input that cannot be read counts as one pattern, whose reader will say what is wrong.
func HasSeveral(r io.Reader, budget memory.Budget) bool {
	r, zipped, err := isZip(r)
	if err != nil || zipped {
		return false
	}
	source, isRLE, err := openStream(r, budget)
	if err != nil || !isRLE {
		return false
	}
	var s splitter
	for {
		line, err := source.Line()
		if err != nil {
			return false
		}
		if s.text, s.scanned = append(append(s.text[:0], line...), '\n'), 0; s.scan() {
			return true
		}
	}
}

// openStream is open for a pipe that may be slow: once a second RLE has begun, it does not wait for the rest of the head.
func openStream(r io.Reader, budget memory.Budget) (source *text.Source, isRLE bool, err error) {
	var s splitter
	source, head, err := text.OpenUntil(budget, r, func(head []byte) bool {
		s.text = head
		return s.scan() && survey(head).format() == RLE
	})
	if err != nil {
		return nil, false, err
	}
	return source, survey(head).format() == RLE, refuse(head)
}

// splitter holds the text that has been read and not yet yielded.
type splitter struct {
	text      []byte
	firstLine int
	scanned   int // the end of the lines that have been looked at
	settled   int // the end of those that surely belong to this pattern

	headed, hasCells, ended bool
	inRule, inDescription   bool // a rule's description, which may quote a pattern, runs from "@RULE" to the next "@"
}

// scan looks at the new lines, and reports whether a second pattern begins among them.
func (s *splitter) scan() bool {
	for {
		length := bytes.IndexByte(s.text[s.scanned:], '\n') + 1
		if length == 0 {
			return false
		}
		line := trimLine(s.text[s.scanned:][:length])
		isComment := len(line) == 0 || line[0] == '#'
		var isHeader, isCells bool
		if !isComment && !s.inDescription {
			// "x = 5 is where it turns" is a remark.
			isHeader = findRLEHeader(line) == 0 && (!s.ended || bytes.Count(line, []byte("=")) > 1)
			isCells = !isHeader && !s.inRule && ((s.headed || s.hasCells) && !s.ended || s.beginsCells(line))
		}
		if (s.hasCells || s.ended) && isHeader || s.ended && isCells {
			return true
		}
		if s.ended && bytes.HasPrefix(line, []byte("@")) {
			s.inDescription = bytes.HasPrefix(line, []byte("@RULE"))
			s.inRule = s.inRule || s.inDescription
		}
		s.headed, s.hasCells = s.headed || isHeader, s.hasCells || isCells
		s.ended = s.ended || (isHeader || isCells) && bytes.ContainsRune(line, '!')
		if s.scanned += length; !isComment {
			s.settled = s.scanned
		}
	}
}

// beginsCells reports whether a line begins a pattern that has no header. "Bob!", "Bob 2003" and, below a header, "p46!" are words.
func (s *splitter) beginsCells(line []byte) bool {
	if bytes.ContainsRune(line, '$') {
		return isRLECells(line) || isWholePattern(line)
	}
	cells, _, _ := bytes.Cut(line, []byte("!"))
	return isRLECells(line) && !bytes.HasPrefix(line, []byte("Bo")) && !bytes.ContainsRune(bytes.TrimSpace(cells), ' ') || !s.headed && isWholePattern(line)
}

// isWholePattern reports whether a line is meant as cells, though it may be wrong.
func isWholePattern(line []byte) bool {
	return bytes.HasSuffix(line, []byte("!")) && !bytes.ContainsRune(line, ' ') && bytes.ContainsAny(line, "$0123456789")
}

func (s *splitter) cut(end int) text.Part {
	part := text.Part{Reader: bytes.NewReader(s.text[:end]), FirstLine: s.firstLine}
	*s = splitter{text: s.text[end:], firstLine: s.firstLine + bytes.Count(s.text[:end], []byte("\n"))}
	return part
}
