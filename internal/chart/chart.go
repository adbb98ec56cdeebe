// Package chart plots population against generation. It keeps gonum/plot out of the library.
package chart

import (
	"encoding/csv"
	"errors"
	"image/color"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/life/life/analyze"
	"github.com/life/life/internal/console"
)

// Chart is how to draw.
type Chart struct {
	Title      string
	LogX, LogY bool
}

// Spacing returns generations from 0 to last, at most points+1, spread evenly along the axis. 0 points is the default.
func (c Chart) Spacing(last *big.Int, points int64) []*big.Int {
	const everyUpTo, usual = 10_000, 1000
	if points == 0 {
		if points = usual; last.Cmp(big.NewInt(everyUpTo)) <= 0 {
			points = everyUpTo
		}
	}
	if last.Cmp(big.NewInt(points)) < 0 {
		points = last.Int64()
	}
	spacing := []*big.Int{new(big.Int)}
	mantissa := new(big.Float)
	exponent := new(big.Float).SetInt(last).MantExp(mantissa)
	fraction, _ := mantissa.Float64()
	step := new(big.Int).Add(last, big.NewInt(points-1))
	step.Quo(step, big.NewInt(max(points, 1)))
	if step.BitLen() > 20 {
		step.Lsh(big.NewInt(1), uint(step.BitLen())) // HashLife takes such a step in one go
	}
	for i := int64(1); i < points; i++ {
		n := new(big.Int).Mul(step, big.NewInt(i))
		if c.LogX && step.BitLen() > 1 {
			whole, rest := math.Modf((float64(exponent) + math.Log2(fraction)) * float64(i-1) / float64(points-1))
			new(big.Float).SetMantExp(big.NewFloat(math.Exp2(rest)).SetPrec(10), int(whole)).Int(n)
		}
		if n.Cmp(last) < 0 {
			spacing = append(spacing, n)
		}
	}
	return slices.CompactFunc(append(spacing, last), func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// CSV writes the samples in full.
func (Chart) CSV(w io.Writer, samples []analyze.Sample) error {
	records := [][]string{{"generation", "population"}}
	for _, s := range samples {
		records = append(records, []string{s.Generation.String(), s.Population.String()})
	}
	return csv.NewWriter(w).WriteAll(records)
}

const width, height = 8 * vg.Inch, 4.5 * vg.Inch

// SVG draws the samples.
func (c Chart) SVG(w io.Writer, samples []analyze.Sample) error {
	return c.draw(w, samples, vgsvg.New(width, height))
}

// PNG draws the samples.
func (c Chart) PNG(w io.Writer, samples []analyze.Sample) error {
	return c.draw(w, samples, vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(120))})
}

func (c Chart) draw(w io.Writer, samples []analyze.Sample, canvas vg.CanvasWriterTo) error {
	var points plotter.XYs
	for _, s := range samples {
		x, _ := s.Generation.Float64()
		y, _ := s.Population.Float64()
		if max(x, y) > 1e300 {
			return errors.New("a number over 1e300 cannot be drawn: write .csv")
		}
		if (x > 0 || !c.LogX) && (y > 0 || !c.LogY) {
			points = append(points, plotter.XY{X: x, Y: y})
		}
	}
	if len(points) == 0 {
		return errors.New("there is nothing to draw: a log axis cannot show 0")
	}
	line, err := plotter.NewLine(points)
	if err != nil {
		return err
	}
	line.Color = color.RGBA{0x1f, 0x62, 0xc0, 0xff}
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{0xe0}, color.Gray{0xe0}

	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = console.Printable(c.Title), "generation", "population"
	p.Add(grid, line)
	if !c.LogY {
		p.Y.Min = 0
	}
	scale(&p.X, c.LogX)
	scale(&p.Y, c.LogY)
	const margin = vg.Inch / 8
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	p.Draw(draw.Crop(whole, margin, -margin, margin, -margin))
	_, err = canvas.WriteTo(w)
	return err
}

// scale gives an axis round ticks, whatever its magnitude.
func scale(axis *plot.Axis, log bool) {
	axis.Max = max(axis.Max, axis.Min+1, axis.Min*(1+1e-9))
	if log {
		axis.Scale = plot.LogScale{}
		axis.Min, axis.Max = math.Pow(10, math.Floor(math.Log10(axis.Min))), math.Pow(10, math.Ceil(math.Log10(axis.Max)))
	}
	axis.Tick.Marker = plot.TickerFunc(func(low, high float64) (ticks []plot.Tick) {
		const mostTicks = 8
		if log {
			low, high = math.Round(math.Log10(low)), math.Round(math.Log10(high))
		}
		step := 1.0
		for i := 0; (high-low)/step > mostTicks; i++ {
			step *= []float64{2, 2.5, 2}[i%3]
		}
		for n := math.Ceil(low / step); n*step <= high; n++ {
			value := n * step
			if log {
				value = math.Pow10(int(value))
			}
			label := strconv.FormatFloat(value, 'g', 10, 64)
			if value < 1e10 {
				label = console.Grouped(int64(value))
			}
			ticks = append(ticks, plot.Tick{Value: value, Label: label})
		}
		return ticks
	})
}
