// Package console holds what the commands share: exit codes, interrupts, progress and the forms of numbers.
package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// The exit codes.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usage marks an error of a command's own as a wrong call.
func Usage(err error) error { return usageError{err} }

type exitError struct {
	error
	code int
}

func (e exitError) Error() string {
	if e.error == nil {
		return fmt.Sprint("exit status ", e.code)
	}
	return e.error.Error()
}

// Exit gives an error an exit code of its own. With a nil error, nothing is printed.
func Exit(code int, err error) error { return exitError{err, code} }

// Main runs a command until it ends or is interrupted, and returns the exit code.
//
// An interrupt ends the command's context. A command that has not ended soon afterwards is waiting
// for something that may never come, such as a pipe, and is left behind unless it is Finishing.
func Main(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first interrupt asks for an orderly stop, and a later one ends the process. Programs such as timeout send theirs twice at once.
	const moment = 250 * time.Millisecond
	context.AfterFunc(ctx, func() { time.AfterFunc(moment, stop) })
	// A hang-up may come twice, and under nohup it must stay ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		var stopHangUps context.CancelFunc
		ctx, stopHangUps = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stopHangUps()
	}
	const patience = 600 * time.Millisecond
	context.AfterFunc(ctx, func() {
		for waited := time.Duration(0); waited < patience; waited += patience / 10 {
			if time.Sleep(patience / 10); alive.Swap(false) || finishing.Load() > 0 {
				waited = 0
			}
		}
		if !ended.Load() {
			go root.PrintErrln(root.Name() + ": interrupted") // that may be stalled too
			time.Sleep(patience / 10)
			os.Exit(exitInterrupted)
		}
	})
	defer ended.Store(true)
	return Run(ctx, root)
}

var (
	finishing atomic.Int32
	alive     atomic.Bool
	ended     atomic.Bool
)

// Alive says that the command is not stalled, so that after an interrupt it may go on printing what it has.
func Alive() { alive.Store(true) }

// Explain words an error for the user of a command, who has flags in place of Go's options.
func Explain(ctx context.Context, err error) string {
	message := strings.Replace(strings.TrimSpace(err.Error()), "with pattern.AllowLoss", "with --allow-loss", 1)
	if cause := context.Cause(ctx); cause != nil {
		message = strings.NewReplacer(context.Canceled.Error(), "interrupted", cause.Error(), "interrupted").Replace(message)
	}
	return message
}

// Finishing says that what follows must be allowed to end after an interrupt, because it keeps the user's work.
func Finishing() (done func()) {
	finishing.Add(1)
	return sync.OnceFunc(func() { finishing.Add(-1) })
}

// Run is Main without the signals.
func Run(ctx context.Context, root *cobra.Command) int {
	started := false
	for _, sub := range append(slices.Clone(root.Commands()), root) {
		if run := sub.RunE; run != nil {
			sub.RunE = func(cmd *cobra.Command, args []string) error {
				started = true
				return run(cmd, args)
			}
		}
	}
	root.SilenceErrors, root.SilenceUsage, root.Version = true, true, "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		root.Version = info.Main.Version
	}
	root.SetFlagErrorFunc(explainFlag)
	cmd, err := root.ExecuteContextC(ctx)
	code := 0
	if exit, ok := errors.AsType[exitError](err); ok {
		code, err = exit.code, exit.error
	}
	if err == nil {
		return code
	}
	for line := range strings.SplitSeq(root.Name()+": "+Explain(ctx, err), "\n") {
		root.PrintErrln(Printable(line))
	}
	switch _, wrongCall := errors.AsType[usageError](err); {
	case ctx.Err() != nil:
		return exitInterrupted
	case wrongCall || !started:
		root.PrintErrf("See %q.\n", cmd.CommandPath()+" --help")
		return exitUsage
	}
	return cmp.Or(code, exitFailure)
}
