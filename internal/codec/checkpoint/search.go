package checkpoint

// The checkpoint of a search for a pattern is a line, and then bytes that only the search understands:
//
//	#N search 1 KEY CHECKSUM
//
// The key is a hash of what is sought, and the checksum is the CRC-32 of the bytes, in eight hexadecimal digits.
// The bytes are not packed, since they may fill much of the memory limit and are written while the user waits.

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/life/life/internal/base/atomicfile"
	"github.com/life/life/internal/base/fault"
	"github.com/life/life/internal/base/memory"
)

// Search keeps the checkpoints of one search for a pattern. A checkpoint that cannot be written never fails the search.
type Search struct {
	Settings
	// File is the name of the search's checkpoint, or "" while it has none.
	File string

	heading []byte // the first line, up to the checksum
	due     time.Time
	failing bool
}

// BeginSearch finds the checkpoint of the search that a text describes, and returns its bytes, or nil if there is none.
func BeginSearch(description string, s Settings, budget memory.Budget) (*Search, []byte, error) {
	k := &Search{Settings: s.usable(), heading: fmt.Appendf(nil, "#N search 1 %x ", sha256.Sum256([]byte(description))), due: time.Now().Add(s.Every)}
	if k.Path == "" {
		return k, nil, nil
	}
	for name := range k.taken {
		if k.isOwn(name) {
			k.File = name
			data, err := k.read(budget)
			return k, data, err
		}
		k.Note(name + " is passed over: it is not a checkpoint of this search")
	}
	return k, nil, nil
}

// isOwn reports whether a file begins as a checkpoint of this search does.
func (k *Search) isOwn(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false // to open a pipe would wait for its writer
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it is only read
	start := make([]byte, len(k.heading))
	_, err = io.ReadFull(file, start)
	return err == nil && bytes.Equal(start, k.heading)
}

// read fails if it cannot tell whether the file is sound, since a search that began anew would replace it.
func (k *Search) read(budget memory.Budget) ([]byte, error) {
	info, err := os.Stat(k.File)
	if err == nil {
		err = budget.Check(k.File, float64(info.Size()))
	}
	if err != nil {
		return nil, fault.File(err)
	}
	whole, err := os.ReadFile(k.File)
	if err != nil {
		return nil, fault.File(err)
	}
	line, data, _ := bytes.Cut(whole, []byte("\n"))
	if !bytes.Equal(line, k.firstLine(data)) {
		k.Note(k.File + " is passed over: it is damaged")
		return nil, nil
	}
	return data, nil
}

func (k *Search) firstLine(parts ...[]byte) []byte {
	var sum uint32
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	return fmt.Appendf(nil, "%s%08x", k.heading, sum)
}

// Due reports whether it is time for a checkpoint.
func (k *Search) Due() bool { return k.Path != "" && !time.Now().Before(k.due) }

// Save writes bytes, in parts, to the search's checkpoint, or if it has none, under the first name that is free.
func (k *Search) Save(parts ...[]byte) {
	began, err := time.Now(), fs.ErrExist
	parts = append([][]byte{append(k.firstLine(parts...), '\n')}, parts...)
	if k.File != "" {
		err = k.saveAs(k.File, parts)
	}
	for number := 1; errors.Is(err, fs.ErrExist); number++ {
		err = k.saveAs(k.name(number), parts)
	}
	if err != nil && !k.failing {
		k.Note(fmt.Sprintf("there is no new checkpoint: %v", err))
	}
	k.failing, k.due = err != nil, k.next(began)
}

// saveAs returns [fs.ErrExist] if another's file has the name.
func (k *Search) saveAs(name string, parts [][]byte) error {
	replace := func() bool { return k.isOwn(name) || isEmpty(name) }
	if _, missing := os.Stat(name); missing == nil && !replace() {
		return fs.ErrExist
	}
	err := atomicfile.WriteIf(name, func(file io.Writer) error {
		for _, part := range parts {
			if _, err := file.Write(part); err != nil {
				return err
			}
		}
		return nil
	}, replace)
	if err == nil {
		k.File = name
	}
	return err
}
