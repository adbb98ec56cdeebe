package sweep

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/life/life/internal/engine/kernel"
)

const (
	// workPerThread is the least work in a pass, in nanoseconds, that pays for a thread.
	workPerThread = 15_000
	// chunk is how many tiles a thread claims at once.
	chunk = 64
)

// threadsFor returns how many of the threads that are allowed some work pays for. To allow 0 is to allow all.
func threadsFor(work int64, allowed int) int {
	affordable := int(work / workPerThread)
	if affordable >= 2 && allowed == 0 {
		allowed = runtime.GOMAXPROCS(0)
	}
	return max(min(allowed, affordable), 1)
}

// visit fills reports. Tiles read one parity and write the other, so any order gives the same result.
// Only a pass's main batch decides whether the pool is worth keeping.
func (r *run) visit(ids []uint32, reports []kernel.Report, pass kernel.Pass, main bool) {
	pass.Changes = r.changes
	threads := threadsFor(int64(len(ids))*visitCost(r.kernel, pass.Generations), r.Threads)
	if threads < 2 {
		if main {
			r.pool.stop()
		}
		r.Work += r.kernel.Visit(r.tiles, pass, ids, reports)
		return
	}
	r.inParallel(len(ids), min(chunk, len(ids)/threads/2+1), threads, func(worker, first, end int) {
		w := r.pool.workers[worker]
		w.moreWork += w.kernel.Visit(r.tiles, pass, ids[first:end], reports[first:end])
	})
	for _, w := range r.pool.workers {
		r.Work, w.moreWork = r.Work+w.moreWork, 0
	}
}

// inParallel calls do with ranges of items, of at most a size, and with the number of the worker that it is.
func (r *run) inParallel(items, size, threads int, do func(worker, first, end int)) {
	if threads < 2 {
		r.pool.stop()
		do(0, 0, items)
		return
	}

	r.pool.start(threads, r.kernel)
	r.pool.run(items, size, do)
}

// pool shares passes among threads. A pass can be over sooner than a sleeping
// thread wakes, so the helpers spin between passes until they are stopped.
type pool struct {
	workers  []*worker // the first is the caller
	size     int
	helpers  sync.WaitGroup
	stopping atomic.Bool

	// The pass. A worker reads it only while it holds a claim.
	do         func(worker, first, end int)
	chunk      atomic.Uint32 // this alone is read before a claim
	unfinished atomic.Int64
}

// worker owns the same share of the list in each pass, which keeps those tiles in its cache.
type worker struct {
	share    atomic.Uint64 // the unclaimed part: its start in the low half, its end in the high
	kernel   kernel.Kernel
	moreWork int64
	help     func() // made once, since a go statement with arguments allocates
	_        [64]byte
}

func (p *pool) start(threads int, k kernel.Kernel) {
	if threads <= p.size {
		return
	}
	p.stop()
	for len(p.workers) < threads {
		index := len(p.workers)
		p.workers = append(p.workers, &worker{kernel: k.Clone(), help: func() {
			defer p.helpers.Done()
			for ; !p.stopping.Load(); runtime.Gosched() {
				p.work(index)
			}
		}})
	}
	p.size = threads
	p.helpers.Add(threads - 1)
	for _, w := range p.workers[1:threads] {
		go w.help()
	}
}

func (p *pool) stop() {
	if p.size == 0 {
		return
	}
	p.stopping.Store(true)
	p.helpers.Wait()
	p.stopping.Store(false)
	p.size = 0
}

func (p *pool) run(items, chunk int, do func(worker, first, end int)) {
	p.do = do
	p.chunk.Store(uint32(chunk))
	p.unfinished.Store(int64(items))
	for i, w := range p.workers[:p.size] {
		w.share.Store(uint64(items*i/p.size) | uint64(items*(i+1)/p.size)<<32)
	}
	p.work(0)
	for spins := 1; p.unfinished.Load() > 0; spins++ {
		if spins%(1<<14) == 0 {
			runtime.Gosched()
		}
	}
}

// work does one worker's share, then whatever is left of the others'.
func (p *pool) work(index int) {
	var finished int64
	for i := range p.size {
		owner := p.workers[(index+i)%p.size]
		for {
			share := owner.share.Load()
			start, end := uint32(share), uint32(share>>32)
			if start == end {
				break
			}
			size := min(end-start, p.chunk.Load())
			if owner.share.CompareAndSwap(share, share+uint64(size)) {
				p.do(index, int(start), int(start+size))
				finished += int64(size)
			}
		}
	}
	if finished > 0 {
		p.unfinished.Add(-finished)
	}
}
