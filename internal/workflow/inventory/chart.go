package inventory

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A chart shows baselined findings over time, as steps. It is drawn in a square of chartSide, which the page stretches.
type chart struct {
	Label    string
	From, To time.Time // the same for all charts of a page, so that they can be compared
	samples  []sample  // by day; never empty
	starts   []sample  // of a sum, the first sample of each of its parts
}

type sample struct {
	day   time.Time
	count int
}

const (
	chartSide = 1000
	// trendDays is how far back a chart's figure looks: a quarter.
	trendDays = 90
)

// samplesOf returns a service's history, which ends with what it has today. An inventory is input, so a point may have no date.
func samplesOf(m member, today time.Time) []sample {
	counts := map[time.Time]int{}
	if taken, err := time.Parse(time.RFC3339, m.Repository.Date); err == nil {
		today = taken
	}
	today = today.UTC().Truncate(24 * time.Hour)
	for _, point := range m.History {
		if day, err := time.Parse(time.DateOnly, point.Date); err == nil && day.Before(today) {
			counts[day] = max(point.Count, 0)
		}
	}
	counts[today] = 0
	for _, r := range m.Rules {
		counts[today] += max(r.Baselined, 0)
	}
	return inOrder(counts)
}

func inOrder(counts map[time.Time]int) []sample {
	var samples []sample
	for _, day := range slices.SortedFunc(maps.Keys(counts), time.Time.Compare) {
		samples = append(samples, sample{day, counts[day]})
	}
	return samples
}

// charts returns one for each service that has had a baselined finding, those with the most first, and one for their sum.
func charts(members []member, today time.Time) (each []chart, all chart) {
	steps := map[time.Time]int{}
	for _, m := range members {
		if c := (chart{Label: m.Label, samples: samplesOf(m, today)}); c.Peak() > 0 {
			each = append(each, c)
			last := 0
			for _, s := range c.samples {
				steps[s.day], last = steps[s.day]+s.count-last, s.count
			}
		}
	}
	if len(each) == 0 {
		return nil, chart{}
	}
	all = chart{Label: "All services", samples: inOrder(steps)}
	for i := 1; i < len(all.samples); i++ {
		all.samples[i].count += all.samples[i-1].count
	}
	all.From, all.To = all.samples[0].day, all.samples[len(all.samples)-1].day
	for i := range each {
		each[i].From, each[i].To, all.starts = all.From, all.To, append(all.starts, each[i].samples[0])
	}
	slices.SortStableFunc(each, func(a, b chart) int { return cmp.Compare(b.Now(), a.Now()) })
	return each, all
}

// Now is the latest count.
func (c chart) Now() int { return c.samples[len(c.samples)-1].count }

// Peak is the highest count, which the top of the chart stands for. Its foot is zero.
func (c chart) Peak() int {
	return slices.MaxFunc(c.samples, func(a, b sample) int { return cmp.Compare(a.count, b.count) }).count
}

// A trend is the change of a count since a day.
type trend struct {
	Direction string // falling, rising or flat; empty if there is no earlier day
	By        int
	Since     time.Time
	// Joined is what services brought with a first baseline since. It is no part of By, for it was there before, uncounted.
	Joined int
}

// Trend looks trendDays back, or to the first sample if that is later.
func (c chart) Trend() trend {
	since := c.To.AddDate(0, 0, -trendDays)
	then := c.samples[0]
	for _, s := range c.samples {
		if !s.day.After(since) {
			then = sample{since, s.count}
		}
	}
	t := trend{Direction: "flat", Since: then.day}
	for _, start := range c.starts {
		if start.day.After(t.Since) {
			t.Joined += start.count
		}
	}
	switch change := c.Now() - then.count - t.Joined; {
	case len(c.samples) == 1:
		return trend{}
	case change < 0:
		t.Direction, t.By = "falling", -change
	case change > 0:
		t.Direction, t.By = "rising", change
	}
	return t
}

// A tread is the stretch of a chart over which one count held.
type tread struct {
	X, Width, Y int
	Day         time.Time
	Count       int
}

// Treads returns them from left to right. The last, which is today's, has a little width too.
func (c chart) Treads() []tread {
	const lastWidth = 15
	samples, peak := thinned(c.samples), float64(max(c.Peak(), 1))
	span := float64(max(c.To.Unix()-c.From.Unix(), 1))
	treads, right := make([]tread, len(samples)), chartSide
	for i, s := range slices.Backward(samples) {
		x := int((chartSide - lastWidth) * float64(s.day.Unix()-c.From.Unix()) / span)
		treads[i], right = tread{x, right - x, chartSide - int(chartSide*float64(s.count)/peak), s.day, s.count}, x
	}
	return treads
}

// Line returns the SVG path along the treads.
func (c chart) Line() string {
	var b strings.Builder
	for i, t := range c.Treads() {
		if i == 0 {
			fmt.Fprintf(&b, "M%d %d", t.X, t.Y)
		}
		fmt.Fprintf(&b, "V%dh%d", t.Y, t.Width)
	}
	return b.String()
}

// Area returns the SVG path around what lies below the line.
func (c chart) Area() string { return fmt.Sprintf("%sV%dH%dz", c.Line(), chartSide, c.Treads()[0].X) }
