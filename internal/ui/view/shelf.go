package view

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/life/life/internal/base/atomicfile"
)

// Shelf is a folder of recent work that only its user can read. Each file has a Piece on its first line, and then what Keep gives.
type Shelf struct {
	folder string
	err    error // why there is no folder
}

// WorkExtension ends the name of each file of a Shelf.
const WorkExtension = ".lifework"

// UsersShelf returns the shelf in the user's state folder.
func UsersShelf() *Shelf {
	state, err := os.Getenv("XDG_STATE_HOME"), error(nil)
	switch {
	case filepath.IsAbs(state):
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		state, err = os.UserConfigDir()
	default:
		state, err = os.UserHomeDir()
		state = filepath.Join(state, ".local", "state")
	}
	if err != nil {
		return &Shelf{err: fmt.Errorf("there is no state folder: %w", err)}
	}
	return &Shelf{folder: filepath.Join(state, "life", "recent")}
}

func (s *Shelf) path(id string) string {
	return filepath.Join(s.folder, url.QueryEscape(id)+WorkExtension)
}

// head returns the first line of a piece's file.
func (s *Shelf) head(id string) Piece {
	piece := Piece{Name: "Damaged work"}
	if file, err := os.Open(s.path(id)); err == nil {
		_ = json.NewDecoder(file).Decode(&piece) // to open it says what is wrong
		_ = file.Close()
	}
	piece.ID = id
	return piece
}

func (s *Shelf) put(piece Piece, data []byte) error {
	if earlier := s.head(piece.ID); earlier.Renamed && !piece.Renamed {
		piece.Name, piece.Renamed = earlier.Name, true
	}
	if err := cmp.Or(s.err, os.MkdirAll(s.folder, 0o700), os.Chmod(s.folder, 0o700)); err != nil {
		return err
	}
	err := atomicfile.Write(s.path(piece.ID), func(w io.Writer) error {
		if err := json.NewEncoder(w).Encode(piece); err != nil {
			return err
		}
		_, err := w.Write(data)
		return err
	})
	return cmp.Or(err, os.Chmod(s.path(piece.ID), 0o600))
}

// List returns the pieces, the latest first.
func (s *Shelf) List() (pieces []Piece, err error) {
	entries, err := os.ReadDir(s.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), WorkExtension); ok {
			pieces = append(pieces, s.head(id))
		}
	}
	slices.SortFunc(pieces, func(a, b Piece) int { return cmp.Compare(b.Time, a.Time) })
	return pieces, err
}

func (s *Shelf) has(id string) bool {
	_, err := os.Stat(s.path(id))
	return err == nil
}

func (s *Shelf) delete(id string) error {
	if err := os.Remove(s.path(id)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Pieces lists the session's shelf, once the latest edits are on it.
func (s *Session) Pieces() ([]Piece, error) {
	_ = s.shelve() // the edit that could not be kept has said so
	return s.settings.Shelf.List()
}

// RenamePiece gives a piece on the session's shelf a name of the user's choice.
func (s *Session) RenamePiece(id, name string) error {
	if name = shortName(name); name == "" {
		return errors.New("the name is empty")
	}
	s.shelving.Lock()
	defer s.shelving.Unlock()
	shelf := s.settings.Shelf
	contents, err := os.ReadFile(shelf.path(id))
	if err != nil {
		return err
	}
	_, data, whole := bytes.Cut(contents, []byte("\n"))
	if !whole {
		return fmt.Errorf("%s: the stored work is damaged", shelf.path(id))
	}
	piece := shelf.head(id)
	piece.Name, piece.Renamed = name, true
	return shelf.put(piece, data)
}

// OpenPiece shows a piece from the session's shelf.
func (s *Session) OpenPiece(id string) error { return s.OpenWorkFile(s.settings.Shelf.path(id)) }

// OpenWorkFile shows a piece from its file.
func (s *Session) OpenWorkFile(path string) error {
	contents, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	line, data, _ := bytes.Cut(contents, []byte("\n"))
	var piece Piece
	if json.Unmarshal(line, &piece) != nil || !piece.Renamed {
		piece.Name = ""
	}
	if err := s.OpenKept(data, piece.Name); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
