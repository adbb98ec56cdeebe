package cli

// A search of the user's own soups, which may come from a pipe with no end.
//
// They are read and searched a group at a time, and numbered from 0. In place of a seed the results have a digest of
// the soups that they count. So a search goes on from OUT just if its input begins with those same soups, wherever it comes from.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/engine/world"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/pattern"
	"github.com/life/life/rle"
	"github.com/life/life/rule"
	"github.com/life/life/soup"
	"github.com/life/life/sparse"
)

// ownSymmetry names the user's soups in their results.
const ownSymmetry = "own"

type ownSoup struct {
	board  *sparse.Board // its live cells
	rule   rule.Rule
	source string
	digest [sha256.Size]byte // of this soup and all before it
	err    error
}

func (s ownSoup) seed() string { return fmt.Sprintf("sha256:%x", s.digest) }

type ownSearch struct {
	*searchCommand
	cmd     *cobra.Command
	soups   chan ownSoup
	results *soup.Results // is nil until there are some
}

// searchOwn returns the results so far, if there are any, even with an error.
func (c *searchCommand) searchOwn(cmd *cobra.Command, names []string) (*soup.Results, error) {
	given := cmd.Flags().Changed
	if given("seed") || given("symmetry") {
		return nil, console.Usage(errors.New("--seed and --symmetry are for random soups, and do not go with FILE"))
	}
	if given("soups") && c.Soups == 0 {
		return nil, console.Usage(errors.New("with FILE, --soups must be at least 1"))
	}
	if err := readOnce(names); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	s := ownSearch{searchCommand: c, cmd: cmd, soups: make(chan ownSoup)}
	stream := atomicfile.IsStream(c.Out)
	if c.Out != "" && !stream {
		old, err := soup.Load(c.Out)
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			s.results, err = old, atomicfile.Probe(c.Out)
		}
		if err != nil {
			return nil, err
		}
	}
	go s.read(ctx, names)
	if err := s.passSearched(); err != nil {
		return nil, err
	}
	var err error
	for more := true; more && err == nil; {
		var group []ownSoup
		group, more, err = s.nextGroup()
		if len(group) > 0 && cmd.Context().Err() == nil {
			err = cmp.Or(s.search(group, !stream), err)
		}
		err = cmp.Or(err, cmd.Context().Err())
	}
	if stream && s.results != nil {
		err = errors.Join(err, s.results.Save(c.Out))
	}
	return s.results, err
}

// read sends each soup, and stops after one that cannot be searched, since to leave it out would renumber the rest.
func (s *ownSearch) read(ctx context.Context, names []string) {
	defer close(s.soups)
	in := input{rule: s.Rule, memory: s.memory}
	var first, last ownSoup
	count := console.SmallCount(0)
	for it := range in.items(s.cmd, names) {
		last = s.prepare(it, in.budget(ctx), last.digest)
		if count++; count == 1 {
			first = last
		} else if last.err == nil && last.rule != first.rule {
			last.err = fmt.Errorf("%s is under rule %v, but %s is under %v: --rule puts both under one", last.source, last.rule, first.source, first.rule)
		}
		select {
		case s.soups <- last:
		case <-ctx.Done():
			return
		}
		if last.err != nil || count == s.Soups {
			return
		}
	}
}

func (s *ownSearch) prepare(it item, budget memory.Budget, before [sha256.Size]byte) ownSoup {
	p, err := it.read(s.cmd)
	if err != nil {
		if it.line > 1 {
			err = fmt.Errorf("%s: %s", it.source(), strings.TrimPrefix(err.Error(), it.file+": "))
		}
		return ownSoup{err: err}
	}
	next := ownSoup{rule: p.Board.Rule(), source: it.file}
	if it.line > 0 {
		next.source = fmt.Sprint(it.file, ":", it.line)
	}
	live, err := world.Of(p.Board).Live(budget)
	if err == nil {
		err = live.Expand(budget)
	}
	if err == nil {
		next.digest, err = world.Digest(live, budget)
	}
	if err != nil {
		return ownSoup{err: fmt.Errorf("%s: %w", next.source, err)}
	}
	next.board, next.digest = patternOf(live).Board, sha256.Sum256(append(before[:], next.digest[:]...))
	return next
}

// passSearched reads past the soups that OUT counts already.
func (s *ownSearch) passSearched() error {
	old := s.results
	if old == nil {
		return nil
	}
	var last ownSoup
	for read, more := int64(0), old.Symmetry == ownSymmetry; more && read < old.Soups; read++ {
		select {
		case last, more = <-s.soups:
		case <-s.cmd.Context().Done():
		}
		if err := cmp.Or(s.cmd.Context().Err(), last.err); err != nil {
			return err
		}
	}
	if last.seed() != old.Seed || last.rule != old.Rule {
		return fmt.Errorf("%s holds another search, of %d soups under %v that this input does not begin with: choose another file", s.Out, old.Soups, old.Rule)
	}
	return nil
}

// nextGroup takes the soups that come within a second of its first, up to an eighth of the memory limit.
func (s *ownSearch) nextGroup() (group []ownSoup, more bool, err error) {
	const mostSoups, overhead = 1 << 14, 1 << 10
	var due <-chan time.Time
	for room := float64(memory.Limit(s.memory).Bytes() / 8); room > 0 && len(group) < mostSoups; {
		select {
		case next, ok := <-s.soups:
			if !ok || next.err != nil {
				return group, false, next.err
			}
			if group, room = append(group, next), room-overhead-world.Of(next.board).Bytes(); due == nil {
				due = time.After(time.Second)
			}
		case <-due:
			return group, true, nil
		case <-s.cmd.Context().Done():
			return nil, false, nil
		}
	}
	return group, true, nil
}

// search adds a group to the results, and saves them as it goes.
func (s *ownSearch) search(group []ownSoup, saves bool) error {
	before := cmp.Or(s.results, &soup.Results{Rule: group[0].rule, Symmetry: ownSymmetry})
	ctx, stop := context.WithCancel(s.cmd.Context())
	defer stop()
	var failure error
	add := func(found *soup.Results) {
		if found.Soups == 0 || failure != nil {
			return
		}
		all, err := joinOwn(before, found, group)
		if err == nil {
			if s.results = all; saves && s.Out != "" {
				err = all.Save(s.Out)
			}
		}
		if failure = err; err != nil {
			stop()
		}
	}
	_, err := soup.Search(ctx, "", int64(len(group)),
		soup.WithSoups(ownSymmetry, func(id soup.Soup) *sparse.Board { return group[id.Number-before.Soups].board }),
		soup.WithFirst(before.Soups), soup.WithRule(before.Rule), soup.WithThreads(int(s.threads)), s.limit(), soup.WithProgress(add))
	if errors.Is(err, context.Canceled) {
		err = context.Canceled // without the count, which is the group's own
	}
	return cmp.Or(failure, err)
}

// joinOwn returns the results before a group together with those found in it, and the cells of each soup that they name.
func joinOwn(before, found *soup.Results, group []ownSoup) (*soup.Results, error) {
	all := soup.NewResults(group[found.Soups-1].seed(), before.Rule)
	all.Symmetry = ownSymmetry
	for _, part := range []soup.Results{*before, *found} {
		part.Seed = all.Seed
		if err := all.Merge(&part); err != nil {
			return nil, err
		}
	}
	if all.Own == nil {
		all.Own = map[int64]soup.Own{}
	}
	for _, number := range all.Named() {
		if _, known := all.Own[number]; known || number < before.Soups {
			continue
		}
		own := group[number-before.Soups]
		var cells strings.Builder
		if err := rle.Write(&cells, &pattern.Pattern{Board: own.board}); err != nil {
			return nil, fmt.Errorf("%s: %w", own.source, err)
		}
		all.Own[number] = soup.Own{Source: own.source, RLE: cells.String()}
	}
	return all, nil
}
