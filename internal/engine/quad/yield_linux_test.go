package quad

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// A busy machine may put every thread on one core. This test starts itself again there, since a process inherits its cores.
func TestStepsEndWhenWorkersAndTheCollectorShareACore(t *testing.T) {
	const marker = "QUAD_TEST_ON_ONE_CORE"
	if os.Getenv(marker) != "" {
		debug.SetGCPercent(1)
		for seed := range uint64(20) {
			r, _ := soup(t, seed, 256)
			_, err := r.Step(Length{Exponent: 9}, unlimited(2))
			require.NoError(t, err)
		}
		return
	}
	runtime.LockOSThread() // the thread ends with the test
	var allowed, one unix.CPUSet
	require.NoError(t, unix.SchedGetaffinity(0, &allowed))
	for core := 0; one.Count() == 0; core++ {
		if allowed.IsSet(core) {
			one.Set(core)
		}
	}
	require.NoError(t, unix.SchedSetaffinity(0, &one))

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // only a hang takes so long
	defer cancel()
	child := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), marker+"=1", "GOMAXPROCS=2")
	output, err := child.CombinedOutput()
	require.NoError(t, err, "%s", output)
}
