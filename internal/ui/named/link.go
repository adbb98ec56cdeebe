package named

// A share link holds RLE, percent-encoded, after "#rle=". Links are stored data: always read this form.
// The page's files.js writes them. The address before the "#" plays no part, and nothing is fetched.

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/life/life"
	"github.com/life/life/internal/codec/format"
	"github.com/life/life/pattern"
	"github.com/life/life/sparse"
)

const linkMark = "#rle="

// linkStart does not match a pattern whose comments quote a link.
var linkStart = regexp.MustCompile(`^\s*[^\s#!]*` + linkMark)

// IsLink reports whether text begins as a share link does.
func IsLink(text []byte) bool {
	const longestAddress = 2000
	return linkStart.Match(text[:min(len(text), longestAddress)])
}

func readLink(link string, options []pattern.Option) (*pattern.Pattern, error) {
	const copies = 3 // as it came, unwrapped and decoded
	budget, size := format.Configure(options).Budget, float64(copies*len(link))
	if err := budget.Check("the link", size); err != nil {
		return nil, err
	}
	_, escaped, _ := strings.Cut(link, linkMark)
	if strings.Contains(escaped, linkMark) {
		return nil, errors.New("it has several links: give one at a time")
	}
	// Other programs add parameters to a link, and wrap it into lines.
	escaped, _, _ = strings.Cut(escaped, "&")
	rle, err := url.PathUnescape(strings.NewReplacer("\r", "", "\n", "").Replace(escaped))
	if err != nil || !strings.HasSuffix(strings.TrimSpace(rle), "!") {
		return nil, errors.New("it is cut short or damaged, so it is not opened")
	}
	return life.Parse(rle, append(slices.Clip(options), sparse.WithMemoryLimit(int64(budget.Holding(size).Left())))...)
}
