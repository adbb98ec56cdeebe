package patternio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/life/life/internal/memory"
	"github.com/life/life/pattern"
)

// decode undoes gzip and wide encodings, drops a byte order mark, and ends every line with "\n".
func decode(r io.Reader) (io.Reader, error) {
	in := bufio.NewReader(r)
	head, err := peek(in, 4)
	if bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		packed := &countingReader{Reader: in}
		unpacked, failure := gzip.NewReader(packed)
		if failure != nil {
			return nil, gzipError(failure)
		}
		in = bufio.NewReader(&unpacker{from: unpacked, packed: packed})
		head, err = peek(in, 4)
	}
	if err != nil {
		return nil, err
	}
	if wide := wideEncoding(string(head)); wide != nil {
		in = bufio.NewReader(wide.NewDecoder().Reader(in))
	}
	const mark = "\ufeff"
	if head, err = peek(in, len(mark)); string(head) == mark {
		_, err = in.Discard(len(mark))
	}
	return &lineEnder{from: in}, err
}

// peek is Peek, to which a short input is no error.
func peek(in *bufio.Reader, n int) ([]byte, error) {
	head, err := in.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// wideEncoding goes by a byte order mark, or by the zero bytes of a first character in ASCII.
func wideEncoding(head string) encoding.Encoding {
	switch {
	case len(head) < 4:
		return nil
	case head == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case head == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case head[:2] == "\xff\xfe" || head[0] != 0 && head[1] == 0 && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case head[:2] == "\xfe\xff" || head[0] == 0 && head[1] != 0 && head[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// lineEnder turns "\r\n" and "\r" into "\n". It also keeps an error, which bufio reports only once.
type lineEnder struct {
	from    io.Reader
	afterCR bool
	err     error
}

func (l *lineEnder) Read(p []byte) (n int, err error) {
	for n == 0 && l.err == nil && len(p) > 0 {
		if n, l.err = l.from.Read(p); !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
			break
		}
		read := p[:n]
		n = 0
		for _, c := range read {
			skip := l.afterCR && c == '\n'
			if l.afterCR = c == '\r'; l.afterCR {
				c = '\n'
			}
			if !skip {
				p[n] = c
				n++
			}
		}
	}
	return n, l.err
}

// Gzip can expand a thousandfold, and real patterns seldom do twentyfold.
const (
	freeExpansion = 32 << 20
	mostExpansion = 100
)

func mostUnpacked(packed int64) int64 { return freeExpansion + mostExpansion*packed }

type countingReader struct {
	io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count += int64(n)
	return n, err
}

type unpacker struct {
	from   io.Reader
	packed *countingReader
	count  int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.from.Read(p)
	if u.count += int64(n); u.count > mostUnpacked(u.packed.count) {
		return 0, fmt.Errorf("%s of gzip expand to more than %s, %w of %s plus %d times their size: gunzip the file first if it is sound",
			memory.Format(float64(u.packed.count)), memory.Format(float64(u.count)), pattern.ErrLimit, memory.Format(freeExpansion), mostExpansion)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = gzipError(err)
	}
	return n, err
}

func gzipError(err error) error { return fmt.Errorf("the gzip data is damaged or truncated: %w", err) }

// Gzip returns a writer whose output the readers accept, however well it compresses.
func Gzip(w io.Writer) io.WriteCloser {
	p := &packer{to: countingWriter{to: bufio.NewWriter(w)}}
	p.zip = gzip.NewWriter(&p.to)
	return p
}

type countingWriter struct {
	to    *bufio.Writer
	count int64
}

func (c *countingWriter) Write(p []byte) (int, error) {
	c.count += int64(len(p))
	return c.to.Write(p)
}

type packer struct {
	zip   *gzip.Writer
	to    countingWriter
	count int64
}

func (p *packer) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		part := data[written:min(len(data), written+1<<16)]
		// A flush with nothing to flush adds an empty block, which serves as padding.
		for p.count += int64(len(part)); p.count > mostUnpacked(p.to.count) && err == nil; {
			err = p.zip.Flush()
		}
		n, failure := p.zip.Write(part)
		written, err = written+n, errors.Join(err, failure)
	}
	return written, err
}

func (p *packer) Close() error {
	if err := p.zip.Close(); err != nil {
		return err
	}
	return p.to.to.Flush()
}
