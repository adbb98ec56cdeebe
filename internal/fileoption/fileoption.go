// Package fileoption holds what the options of package pattern set, where the readers and writers can see it.
package fileoption

import (
	"context"

	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// Settings are the options of a reader or a writer.
type Settings struct {
	Context  context.Context
	Limit    memory.Limit
	Rule     *rule.Rule
	Universe bool
	OnLoss   func(warning string)
}

// Configure applies options to the defaults.
func Configure[Option ~func(*Settings)](options []Option) *Settings {
	s := &Settings{Context: context.Background(), OnLoss: func(string) {}}
	for _, apply := range options {
		apply(s)
	}
	return s
}
