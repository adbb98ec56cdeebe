package console

import (
	"context"
	"io"

	"github.com/spf13/cobra"
)

// Input returns standard input as a reader that an interrupt ends, even while it waits for the keyboard.
func Input(cmd *cobra.Command) io.Reader { return Interruptible(cmd, cmd.InOrStdin()) }

// Interruptible returns a pipe as a reader that an interrupt ends.
func Interruptible(cmd *cobra.Command, pipe io.Reader) io.Reader {
	r, w := io.Pipe()
	stop := context.AfterFunc(cmd.Context(), func() { w.CloseWithError(cmd.Context().Err()) })
	go func() {
		defer stop()
		_, err := io.Copy(w, pipe)
		w.CloseWithError(err)
	}()
	return r
}
