package soup

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/fault"
	"github.com/life/life/rule"
)

const formatVersion = 4

type versioned struct {
	Version int `json:"version"`
	*Results
}

// Write writes the results as versioned JSON. Equal results give equal bytes.
func (r *Results) Write(w io.Writer) error {
	if w == nil {
		return fault.ErrNilStream
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(versioned{formatVersion, r})
}

// Save is [Results.Write] for a file, which it replaces all at once.
func (r *Results) Save(path string) error { return fault.File(atomicfile.Write(path, r.Write)) }

// Load is [Read] for a file. Its errors name the file.
func Load(path string) (*Results, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.File(err)
	}
	results, err := Read(bytes.NewReader(text))
	if err != nil {
		return nil, fault.Errorf("%s: %w", path, err)
	}
	return results, nil
}

// Read reads what [Results.Write] wrote, in this release or an earlier one.
func Read(r io.Reader) (*Results, error) {
	if r == nil {
		return nil, fault.ErrNilStream
	}
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, fmt.Errorf("reading: %w", err)
	}
	file := versioned{Results: NewResults("", rule.Rule{})}
	err = json.Unmarshal(text, &file)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed:
		return nil, fault.Errorf("line %d: not search results: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	case file.Version > formatVersion:
		return nil, fault.Errorf("these results are of version %d, and this release reads up to %d", file.Version, formatVersion)
	case err != nil:
		return nil, fault.Errorf("not search results: %w", err)
	case file.Version < 1:
		return nil, fault.New("not search results: there is no version")
	}
	if err := file.check(); err != nil {
		return nil, fault.Errorf("the results are damaged: %w", err)
	}
	file.Symmetry = file.presentSymmetry()
	results := NewResults(file.Seed, file.Rule)
	results.Symmetry = file.Symmetry
	if err := results.Merge(file.Results); err != nil {
		return nil, fault.Errorf("the results are damaged: %w", err)
	}
	if file.Version == 1 {
		if err := results.migrate(); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// check returns an error for numbers that no search gives.
func (r *Results) check() error {
	var covered int64
	for _, span := range r.Ranges {
		covered += span.End - span.First
		if span.First < 0 || span.End <= span.First {
			return fault.Errorf("a range runs from %d to %d", span.First, span.End)
		}
	}
	numbers := slices.AppendSeq(slices.Concat(r.Named(), r.Uncounted), maps.Values(r.Objects))
	for _, l := range r.Longest {
		numbers = append(numbers, l.Generations)
	}
	switch lowest := slices.Min(append(numbers, r.Unsettled)); {
	case covered != r.Soups:
		return fault.Errorf("they count %d soups, but their ranges hold %d", r.Soups, covered)
	case r.Unsettled > r.Soups:
		return fault.Errorf("%d of their %d soups are unsettled", r.Unsettled, r.Soups)
	case lowest < 0:
		return fault.Errorf("a count or a soup's number is %d", lowest)
	}
	return nil
}
