package render

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"

	"github.com/life/life/internal/raster"
	"github.com/life/life/pattern"
)

// SVG writes what [Image] draws, as shapes. The pattern's name is its title.
func SVG(w io.Writer, p *pattern.Pattern, options ...Option) error {
	world, s, err := configure(p, options)
	if err != nil {
		return err
	}
	l, err := s.layOut(world.Bounds())
	if err != nil {
		return err
	}
	dots, err := l.Sample(world, &s.limit)
	if err != nil {
		return err
	}
	palette := l.Palette(world.Rule())
	paths := make([][]byte, len(palette))
	for start, end := 0, 1; start < len(dots); start, end = end, end+1 {
		for end%l.Width != 0 && dots[end] == dots[start] {
			end++
		}
		if index := dots[start]; index != 0 {
			paths[index] = fmt.Appendf(paths[index], "M%d %dh%dv1h-%[3]dz", start%l.Width, start/l.Width, end-start)
		}
	}

	var text bytes.Buffer
	fmt.Fprintf(&text, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" shape-rendering="crispEdges">`+"\n",
		l.Width*l.scale, l.Height*l.scale, l.Width, l.Height)
	if p.Name != "" {
		text.WriteString("<title>")
		_ = xml.EscapeText(&text, []byte(p.Name)) // a Buffer does not fail
		text.WriteString("</title>\n")
	}
	fmt.Fprintf(&text, `<rect width="%d" height="%d" fill="%s"/>`+"\n", l.Width, l.Height, hex(palette[0]))
	for index, path := range paths {
		if path != nil {
			fmt.Fprintf(&text, `<path fill="%s" d="%s"/>`+"\n", hex(palette[index]), path)
		}
	}
	if l.grid != 0 {
		fmt.Fprintf(&text, `<path stroke="%s" stroke-width="%.4f" d="`, hex(raster.GridColor()), 1/float64(l.scale))
		for x := range l.Width + 1 {
			fmt.Fprintf(&text, "M%d 0v%d", x, l.Height)
		}
		for y := range l.Height + 1 {
			fmt.Fprintf(&text, "M0 %dh%d", y, l.Width)
		}
		text.WriteString("\"/>\n")
	}
	text.WriteString("</svg>\n")
	_, err = text.WriteTo(w)
	return err
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
