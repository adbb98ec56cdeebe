package life

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/life/life/internal/atomicfile"
	"github.com/life/life/internal/patternio"
	"github.com/life/life/pattern"
	"github.com/life/life/pattern/life105"
	"github.com/life/life/pattern/life106"
	"github.com/life/life/pattern/macrocell"
	"github.com/life/life/pattern/plaintext"
	"github.com/life/life/rle"
)

type writeFunc func(io.Writer, *pattern.Pattern, ...pattern.Option) error

// Save writes a pattern in the format that the path's extension names: .rle, .mc
// (macrocell), .cells or .txt (plaintext), .lif or .l105 (Life 1.05), or .life or
// .l106 (Life 1.06), any of them followed by .gz.
//
// If it fails or is interrupted, a file that was there stays whole.
// Pass [pattern.OnLoss] to learn what the format cannot hold.
func Save(path string, p *pattern.Pattern, options ...pattern.Option) error {
	write, err := writerFor(path)
	if err == nil {
		err = atomicfile.Write(path, func(w io.Writer) error { return write(w, p, options...) })
	}
	return inFile(path, err)
}

// CheckSave returns an error if [Save] would fail for the path's sake, so that a long run can fail before it starts.
func CheckSave(path string) error {
	_, err := writerFor(path)
	if err == nil {
		err = atomicfile.Probe(path)
	}
	return inFile(path, err)
}

func writerFor(path string) (writeFunc, error) {
	name, zipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	var write writeFunc
	switch filepath.Ext(name) {
	case ".rle":
		write = rle.Write
	case ".mc":
		write = macrocell.Write
	case ".cells", ".txt":
		write = plaintext.Write
	case ".lif", ".l105":
		write = life105.Write
	case ".life", ".l106":
		write = life106.Write
	default:
		return nil, fmt.Errorf("%w to write: end the name in .rle, .mc, .cells, .lif or .life, and if you like .gz", pattern.ErrFormat)
	}
	if !zipped {
		return write, nil
	}
	return func(w io.Writer, p *pattern.Pattern, options ...pattern.Option) error {
		zip := patternio.Gzip(w)
		if err := write(zip, p, options...); err != nil {
			return err
		}
		return zip.Close()
	}, nil
}
