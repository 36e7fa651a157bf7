package main

import (
	"fmt"
	"slices"
	"strings"
)

// The plot is two panels wide. These are its measures, in pixels.
const (
	panelWidth, panelHeight = 420, 170
	labelWidth, barsWidth   = 150, 195
	barPitch, barHeight     = 24, 16
)

// plot returns an SVG with a panel for each main figure: bars for medians, and lines for the range of the rounds.
func (r results) plot() string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="system-ui, sans-serif" font-size="13" fill="#222" role="img">
<title>Fortyrace beside other servers. Shorter bars are better.</title>
<rect width="100%%" height="100%%" fill="#fff"/>
`, 2*panelWidth, 2*panelHeight+24)
	for i, f := range []figure{raceCPU, raceAck, crowdCPU, idleMemory} {
		fmt.Fprintf(&svg, `<g transform="translate(%d %d)">`+"\n", i%2*panelWidth, i/2*panelHeight)
		fmt.Fprintf(&svg, `<text x="12" y="26" font-size="15" font-weight="600">%v</text>`+"\n", f)
		r.bars(&svg, f)
		svg.WriteString("</g>\n")
	}
	fmt.Fprintf(&svg, `<text x="12" y="%d" fill="#555">Shorter is better. A bar is the median of the rounds, and a line their range.</text>`+"\n</svg>\n", 2*panelHeight+12)
	return svg.String()
}

func (r results) bars(svg *strings.Builder, f figure) {
	longest := 0.0
	for _, c := range contenders {
		longest = slices.Max(append(r.values(f, c.name), longest))
	}
	y := 38
	for _, c := range contenders {
		values := r.values(f, c.name)
		if len(values) == 0 || longest == 0 {
			continue
		}
		x := func(value float64) float64 { return labelWidth + max(value, 0)/longest*barsWidth }
		colour, middle := "#b4bcc4", y+barHeight/2
		if strings.HasPrefix(c.title, "Fortyrace") {
			colour = "#2f9e63"
		}
		fmt.Fprintf(svg, `<text x="%d" y="%d" text-anchor="end">%s</text>`, labelWidth-8, middle+4, c.title)
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>`, labelWidth, y, x(median(values))-labelWidth, barHeight, colour)
		fmt.Fprintf(svg, `<path d="M%.1f %dH%.1f" stroke="#222"/>`, x(slices.Min(values)), middle, x(slices.Max(values)))
		fmt.Fprintf(svg, `<text x="%.1f" y="%d">%s</text>`+"\n", x(slices.Max(values))+6, middle+4, amount(median(values), f.unit))
		y += barPitch
	}
}
