package sat

// order keeps the variables in a heap by activity, which grows with each conflict that a variable has a part in.
// Later conflicts add more, so the earlier ones fade.
type order struct {
	heap     []int32
	places   []int32 // in the heap, or -1
	activity []float64
	bump     float64
}

func (o *order) enter(v int32) {
	// The slight slope breaks ties in favour of old variables.
	o.places, o.activity = append(o.places, -1), append(o.activity, 1e-9/float64(v+1))
	o.restore(v)
}

func (o *order) restore(v int32) {
	if o.places[v] < 0 {
		o.heap = append(o.heap, v)
		o.rise(v, int32(len(o.heap)-1))
	}
}

func (o *order) raise(v int32) {
	if o.activity[v] += o.bump; o.places[v] >= 0 {
		o.rise(v, o.places[v])
	}
}

func (o *order) fade() {
	const decay, ceiling = 0.95, 1e100
	if o.bump /= decay; o.bump > ceiling {
		o.bump /= ceiling
		for v := range o.activity {
			o.activity[v] /= ceiling
		}
	}
}

// rise puts a variable at a place in the heap, or as far above as its activity earns.
func (o *order) rise(v, at int32) {
	for activity := o.activity[v]; at > 0; at = (at - 1) / 2 {
		above := o.heap[(at-1)/2]
		if o.activity[above] >= activity {
			break
		}
		o.heap[at], o.places[above] = above, at
	}
	o.heap[at], o.places[v] = v, at
}

// pop removes the most active variable. The gap sinks to the bottom, and the last variable rises from there.
func (o *order) pop() int32 {
	top, size := o.heap[0], int32(len(o.heap)-1)
	at := int32(0)
	for below := int32(1); below < size; at, below = below, 2*below+1 {
		if o.activity[o.heap[below+1]] > o.activity[o.heap[below]] && below+1 < size {
			below++
		}
		o.heap[at], o.places[o.heap[below]] = o.heap[below], at
	}
	o.rise(o.heap[size], at)
	o.heap, o.places[top] = o.heap[:size], -1
	return top
}
