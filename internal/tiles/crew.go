package tiles

import (
	"cmp"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/life/life/internal/kernel"
)

const (
	// workPerThread is the least work in a pass, in nanoseconds, that pays for a thread.
	workPerThread = 15_000
	// chunk is how many tiles a thread claims at once.
	chunk = 32
)

// Speedup returns roughly what threads gain on generations of so much work.
func Speedup(work float64, threads int) float64 {
	affordable := work * kernel.MaxStride / workPerThread
	if affordable < 2 {
		return 1
	}
	return math.Sqrt(min(affordable, float64(cmp.Or(threads, runtime.GOMAXPROCS(0)))))
}

// visit fills reports. Tiles read one parity and write the other, so any order gives the same result.
// Only a pass's main batch decides whether the crew is worth keeping.
func (s *Store) visit(ids []uint32, reports []kernel.Report, stride, threads int, main bool) {
	affordable := int(int64(len(ids)) * visitCost(s.kernel, stride) / workPerThread)
	if affordable >= 2 && threads == 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	if threads = min(threads, affordable); threads < 2 {
		if main {
			s.crew.dismiss()
		}
		s.kernel.Visit(&s.tiles, ids, reports, stride)
		return
	}
	if s.crew == nil {
		s.crew = new(crew)
	}
	s.crew.hire(threads, s.kernel)
	s.crew.visit(&s.tiles, ids, reports, stride)
}

// crew shares passes among threads. A pass can be over sooner than a sleeping
// thread wakes, so the helpers spin between passes until they are dismissed.
type crew struct {
	workers []*worker // the first is the caller
	hired   int
	helpers sync.WaitGroup
	leaving atomic.Bool

	// The pass. A worker reads it only while it holds a claim.
	tiles      *kernel.Tiles
	ids        []uint32
	reports    []kernel.Report
	stride     int
	unfinished atomic.Int64
}

// worker owns the same share of the list in each pass, which keeps those tiles in its cache.
type worker struct {
	share  atomic.Uint64 // the unclaimed part: its start in the low half, its end in the high
	kernel *kernel.Kernel
	help   func() // made once, since a go statement with arguments allocates
	_      [64]byte
}

func (c *crew) hire(threads int, k *kernel.Kernel) {
	if threads <= c.hired {
		return
	}
	c.dismiss()
	for len(c.workers) < threads {
		index := len(c.workers)
		c.workers = append(c.workers, &worker{kernel: k.Clone(), help: func() {
			defer c.helpers.Done()
			for ; !c.leaving.Load(); runtime.Gosched() {
				c.work(index)
			}
		}})
	}
	c.hired = threads
	c.helpers.Add(threads - 1)
	for _, w := range c.workers[1:threads] {
		go w.help()
	}
}

func (c *crew) dismiss() {
	if c == nil || c.hired == 0 {
		return
	}
	c.leaving.Store(true)
	c.helpers.Wait()
	c.leaving.Store(false)
	c.hired = 0
}

func (c *crew) visit(tiles *kernel.Tiles, ids []uint32, reports []kernel.Report, stride int) {
	c.tiles, c.ids, c.reports, c.stride = tiles, ids, reports, stride
	c.unfinished.Store(int64(len(ids)))
	for i, w := range c.workers[:c.hired] {
		w.share.Store(uint64(len(ids)*i/c.hired) | uint64(len(ids)*(i+1)/c.hired)<<32)
	}
	c.work(0)
	for spins := 1; c.unfinished.Load() > 0; spins++ {
		if spins%(1<<14) == 0 {
			runtime.Gosched()
		}
	}
}

// work does one worker's share, then whatever is left of the others'.
func (c *crew) work(index int) {
	k, finished := c.workers[index].kernel, int64(0)
	for i := range c.hired {
		owner := c.workers[(index+i)%c.hired]
		for {
			share := owner.share.Load()
			start, end := uint32(share), uint32(share>>32)
			if start == end {
				break
			}
			size := min(end-start, chunk)
			if owner.share.CompareAndSwap(share, share+uint64(size)) {
				k.Visit(c.tiles, c.ids[start:start+size], c.reports[start:start+size], c.stride)
				finished += int64(size)
			}
		}
	}
	if finished > 0 {
		c.unfinished.Add(-finished)
	}
}
