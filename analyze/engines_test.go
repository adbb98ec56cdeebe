package analyze_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/testkit"
	"github.com/life/life/sparse"
)

const (
	blinkerPuffer = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"
	boatStretcher = "10bo$9b2o$9bobo3bo$13b2o$14bo2bo$12b2obo2bo$8b3ob2o4bo$7bo2bo4bo$6bo4bo4b2o$b2o3bo5bobob2o$2o4b2o9bo$2bo5bo9bo$5b2o2bo6b3o$" +
		"3bob2o11bobo$3b2o4bo9b2o$2bo2bobo$8b2o2bo$4bo3b3obo$5b2o4b3o$14bo$13b2o!"
	blinkerShip = "10b4o$10bo3bo$10bo$b2o8bo2bo$2ob2o$b4o3bo$2b2o3bob2o8bo4b3o$6bo3bo8bo4bobo$2b2o3bob2o8bo4b3o$b4o3bo$2ob2o$b2o8bo2bo$10bo$10bo3bo$10b4o!"
)

func gun(t *testing.T) *sparse.Board { return testkit.Builtin(t, "gosper-glider-gun").Board }

func censusOfGrowth(t *testing.T, b *sparse.Board) (engines []analyze.Engine, rest map[string]int64) {
	rest, err := analyze.Census(t.Context(), b, analyze.OnEngine(func(e analyze.Engine) { engines = append(engines, e) }))
	require.NoError(t, err)
	return engines, rest
}

func TestAPufferWhoseOutputIsCloseTogether(t *testing.T) {
	r := classify(t, read(t, blinkerPuffer))
	require.Equal(t, []any{analyze.Puffer, int64(8), "c/2 orthogonal", analyze.Output{"xp2_7": 1}}, []any{r.Class, r.EnginePeriod, r.EngineSpeed, r.Output})
}

func TestAWickAndItsFencepostAreNoLeftovers(t *testing.T) {
	engines, rest := censusOfGrowth(t, beside(t, read(t, boatStretcher), "block", sparse.Identity, -60, 10))
	require.Len(t, engines, 1)
	e := engines[0]
	require.Equal(t, []any{analyze.Wickstretcher, int64(4), "c/4 diagonal", analyze.Output(nil)}, []any{e.Class, e.Period, e.Speed, e.Output})
	require.Equal(t, map[string]int64{"xs4_33": 1}, rest)
}

func TestEnginesOfDifferentSpeedsAreEachListed(t *testing.T) {
	r := classify(t, beside(t, read(t, blinkerPuffer), "gosper-glider-gun", sparse.Identity, 40, 40))
	require.Empty(t, r.Class)
	require.NotEmpty(t, r.NoClass)
	require.Len(t, r.Engines, 2)
	require.Equal(t, []any{analyze.Puffer, int64(8), analyze.Gun, int64(30)}, []any{r.Engines[0].Class, r.Engines[0].Period, r.Engines[1].Class, r.Engines[1].Period})
}

func TestTwoGunsAreTwoEnginesOfOneClass(t *testing.T) {
	r := classify(t, beside(t, gun(t), "gosper-glider-gun", sparse.Identity, 0, 50))
	require.Equal(t, []any{analyze.Gun, int64(30), analyze.Output{"xq4_153": 2}, ""}, []any{r.Class, r.EnginePeriod, r.Output, r.NoClass})
	require.Len(t, r.Engines, 2)
	require.Equal(t, r.Engines[0].Y+50, r.Engines[1].Y)
}

func TestGrowthWithoutAClassSaysWhy(t *testing.T) {
	b := read(t, blinkerShip)
	r := classify(t, b)
	require.Equal(t, []any{1, analyze.Class("")}, []any{r.GrowthOrder, r.Class})
	require.Contains(t, r.NoClass, "burns")
}

func TestAStreamHasTheCourseOfItsShips(t *testing.T) {
	b := gun(t)
	engines, rest := censusOfGrowth(t, b)
	require.Empty(t, rest)
	require.Len(t, engines[0].Streams, 1)
	const later = 600
	require.NoError(t, b.Advance(t.Context(), later))
	b.Crop(testkit.Box(100, 60, 1000, 1000))
	ships, err := analyze.Objects(t.Context(), b)
	require.NoError(t, err)
	first := *ships[len(ships)-1].Course
	first.Timing += later
	require.Equal(t, analyze.Stream{Apgcode: "xq4_153", Course: first}, engines[0].Streams[0])
}

func TestWhatLiesBesideAGunIsListedWhereItIs(t *testing.T) {
	// The block has one empty column between it and the gun's own.
	b := beside(t, beside(t, beside(t, gun(t), "block", sparse.Identity, -3, 4), "pulsar", sparse.Identity, 0, 60), "glider", sparse.Identity, 80, 0)
	objects, err := analyze.Objects(t.Context(), b, analyze.OnEngine(func(analyze.Engine) {}))
	require.NoError(t, err)
	require.Len(t, objects, 3)
	for _, o := range objects {
		require.Zero(t, o.Cells.Generation())
		require.NoError(t, b.Xor(o.Cells))
	}
	testkit.RequireSame(t, gun(t), b, "without them")

	_, err = analyze.Census(t.Context(), b)
	require.ErrorIs(t, err, analyze.ErrUnsettled)
}

func TestACensusOfGrowthStopsAnywhere(t *testing.T) {
	b := beside(t, read(t, boatStretcher), "block", sparse.Identity, -60, 10)
	testkit.StopAnywhere(testkit.Rand(1), 10, func(stop *testkit.Stop) {
		var err error
		var objects []analyze.Object
		stop.Do(func(ctx context.Context) {
			objects, err = analyze.Objects(ctx, b, analyze.OnEngine(func(analyze.Engine) {}))
		})
		if err == nil {
			require.Len(t, objects, 1)
		} else {
			stop.RequireEnd(t, err)
		}
	})
}

func TestAnOscillatorOfAnotherPeriodIsNoEngine(t *testing.T) {
	for name, code := range map[string]string{"pentadecathlon": "xp15_4r4z4r4", "figure-eight": "xp8_gk2gb3z11", "pulsar": "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"} {
		engines, rest := censusOfGrowth(t, beside(t, read(t, blinkerPuffer), name, sparse.Identity, 0, 40))
		require.Len(t, engines, 1, name)
		require.Equal(t, map[string]int64{code: 1}, rest)
	}
}
