package cli

// A batch does a command's work on each pattern of its FILEs, on every core, and prints the results in order.
//
// A feeder hands each pattern to a worker, and links it to a queue that the printer follows. The results behind a slow pattern
// wait in that queue while the work goes on, until they fill a sixteenth of the memory limit. The workers share the limit.
// A pattern that needs more than its share is put off until the feeder has ended or must wait, and then runs alone.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/base/memory"
	"github.com/life/life/internal/ui/console"
	"github.com/life/life/pattern"
	"github.com/life/life/sparse"
)

type batch struct {
	*input
	cmd  *cobra.Command
	work func(t *turn, p *pattern.Pattern) error

	threads     int    // or 0 for one for each processor
	inTurn      bool   // the work prints as it goes, so it has one pattern at a time
	json, quiet bool   // quiet leaves out the headings
	unfinished  string // is printed for a pattern that an interrupt left with no result. If it is set, the work saves nothing.
	// several, unless it is nil, is called once there proves to be a second pattern, and must call all to have them done.
	several func(all func() error) error
	// printed, unless it is nil, is called with each result in order.
	printed func(r *result) error

	room    sync.RWMutex // is held for writing by a pattern that has all the memory
	waiting atomic.Int64 // the bytes in the queue
	failed  bool
}

// turn is one try at one pattern.
type turn struct {
	cmd     *cobra.Command // whose output is the pattern's own
	number  int            // from 1
	memory  console.Size
	spent   time.Duration // by an earlier try
	onTrial bool          // it has a share of the memory, and gets another try if that is too little
	result  *result       // is nil for the only pattern
}

func (t *turn) limit() sparse.LimitOption { return sparse.WithMemoryLimit(int64(t.memory)) }

// willRetry reports whether a try that ends in this error is followed by another, and so should leave nothing behind.
func (t *turn) willRetry(err error) bool {
	return t != nil && t.onTrial && errors.Is(err, memory.ErrLimit)
}

// result is what a turn leaves for the printer.
type result struct {
	output, messages bytes.Buffer
	cells            bytes.Buffer // RLE for an OUT that all the patterns share
	checkpoint       string       // a file that is needless once that OUT is whole
	err              error
	retry            bool
	spent            time.Duration
}

func (r *result) bytes() int64 {
	const overhead = 1 << 10 // of a task and its result
	return int64(overhead + r.output.Cap() + r.messages.Cap() + r.cells.Cap())
}

// task is a pattern in the queue.
type task struct {
	item
	number int
	done   chan *result
	next   chan *task // is closed if there is none
}

// run does every pattern. If there is only one, its result has no heading, and its error is the command's.
func (b *batch) run(names []string) error {
	if err := readOnce(names); err != nil {
		return err
	}
	next, stop := iter.Pull(b.items(b.cmd, names))
	first, _ := next()
	second, several := item{}, false
	if !first.oneRead {
		second, several = next()
	}
	if !several {
		defer stop()
		return b.try(first, &turn{cmd: b.cmd, number: 1, memory: b.memory})
	}
	items := func(yield func(item) bool) {
		defer stop()
		for more := yield(first); more && yield(second); {
			second, more = next()
		}
	}
	defer collectSeldom()()
	all := func() error {
		do := b.together
		if b.inTurn {
			do = b.oneByOne
		}
		if err := cmp.Or(do(items), b.cmd.Context().Err()); err != nil || !b.failed {
			return err
		}
		return errSomeFailed
	}
	if b.several != nil {
		return b.several(all)
	}
	return all()
}

// errSomeFailed ends a batch whose failures have each been reported.
var errSomeFailed = console.Exit(1, nil)

func (b *batch) try(it item, t *turn) error {
	p, err := it.read(t.cmd, t.limit())
	if err != nil {
		return err
	}
	return b.work(t, p)
}

// tryQuietly gives a pattern one of so many shares of the memory, and holds what it prints. It redirects own, a copy of the command.
func (b *batch) tryQuietly(own *cobra.Command, t *task, shares int, spent time.Duration) *result {
	r, began := new(result), time.Now()
	own.SetOut(&r.output)
	own.SetErr(&r.messages)
	share := console.Size(max(1, memory.Limit(b.memory).Bytes()/int64(shares)))
	try := turn{cmd: own, number: t.number, memory: share, spent: spent, onTrial: shares > 1, result: r}
	r.err = b.try(t.item, &try)
	r.retry, r.spent = try.willRetry(r.err), time.Since(began)
	return r
}

func (b *batch) oneByOne(items iter.Seq[item]) error {
	number := 0
	for it := range items {
		if number++; b.cmd.Context().Err() != nil {
			break
		}
		r, own := new(result), *b.cmd
		out := &headed{batch: b, heading: heading{Source: it.source()}}
		own.SetOut(out)
		r.err = b.try(it, &turn{cmd: &own, number: number, memory: b.memory, result: r})
		if err := b.print(it, r, out); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) together(items iter.Seq[item]) error {
	ctx, cancel := context.WithCancel(b.cmd.Context())
	defer cancel()
	threads := cmp.Or(b.threads, runtime.GOMAXPROCS(0))
	todo, queue := make(chan *task), make(chan *task, 1)
	for range threads {
		go func() {
			own := *b.cmd
			for t := range todo {
				b.room.RLock()
				r := b.tryQuietly(&own, t, threads, 0)
				b.room.RUnlock()
				if !r.retry {
					b.waiting.Add(-t.held)
					t.load, t.held = nil, 0
				}
				b.waiting.Add(r.bytes())
				t.done <- r
			}
		}()
	}
	stalled, shortened := make(chan struct{}), make(chan struct{}, 1)
	go b.feed(ctx, items, todo, queue, stalled, shortened)

	// After an interrupt, the printer waits only so long for a pipe, or for work that saves nothing.
	const grace = 400 * time.Millisecond
	late := make(chan struct{})
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { close(late) }) })()
	var giveUp chan struct{}
	if b.unfinished != "" {
		giveUp = late
	}
	for t := receive(queue, late); t != nil; t = receive(t.next, late) {
		r := receive(t.done, giveUp)
		if r == nil {
			r = &result{err: context.Canceled}
		} else if size := r.bytes(); r.retry {
			select {
			case <-stalled:
			case <-ctx.Done():
			}
			r = b.tryAlone(t, r.spent)
			b.waiting.Add(-size - t.held)
		} else {
			b.waiting.Add(-size)
		}
		if err := b.print(item{file: t.file, line: t.line}, r, nil); err != nil {
			return err
		}
		select {
		case shortened <- struct{}{}:
		default:
		}
	}
	return nil
}

func (b *batch) tryAlone(t *task, spent time.Duration) *result {
	if err := b.cmd.Context().Err(); err != nil {
		return &result{err: err}
	}
	b.room.Lock()
	defer b.room.Unlock()
	return b.tryQuietly(new(*b.cmd), t, 1, spent)
}

// feed begins each pattern. While the queue is full it sends on stalled and waits for shortened, and at its end it closes stalled.
func (b *batch) feed(ctx context.Context, items iter.Seq[item], todo, queue chan *task, stalled chan<- struct{}, shortened <-chan struct{}) {
	defer func() {
		close(todo)
		close(queue)
		close(stalled)
	}()
	number, most := 0, memory.Limit(b.memory).Bytes()/16
	for it := range items {
		for b.waiting.Load() > most && ctx.Err() == nil {
			select {
			case stalled <- struct{}{}:
			case <-shortened:
			case <-ctx.Done():
			}
		}
		if number++; ctx.Err() != nil {
			return
		}
		t := &task{item: it, number: number, done: make(chan *result, 1), next: make(chan *task, 1)}
		b.waiting.Add(it.held)
		select {
		case todo <- t:
		case <-ctx.Done():
			return
		}
		queue <- t
		queue = t.next
	}
}

// receive returns the next value, or nil if there is none by the time that late is closed.
func receive[T any](from <-chan *T, late <-chan struct{}) *T {
	select {
	case value := <-from:
		return value
	case <-late:
	}
	select {
	case value := <-from:
		return value
	default:
		return nil
	}
}
