package protocol

import "github.com/life/life/internal/ui/view"

// graph is a view.Graph.
type graph struct {
	Samples []sample `json:"samples"`
	Filling bool     `json:"filling"`
}

type sample struct {
	Generation string `json:"generation"`
	Population string `json:"population"`
	Joined     bool   `json:"joined"`
}

func graphOf(g view.Graph) *graph {
	out := &graph{Filling: g.Filling}
	for _, s := range g.Samples {
		out.Samples = append(out.Samples, sample{s.Generation.String(), s.Population.String(), s.Joined})
	}
	return out
}
