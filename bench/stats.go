package main

import (
	"math"
	"slices"
	"time"
)

// median is NaN without values, as is every figure that is missing.
func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// medianInterval is the 95% confidence interval of the median. It comes from ranks, so outliers do not widen it.
func medianInterval(values []float64) (low, high float64) {
	sorted := slices.Sorted(slices.Values(values))
	n := float64(len(sorted))
	outside := max(0, int((n-1.96*math.Sqrt(n))/2)-1)
	return sorted[outside], sorted[len(sorted)-1-outside]
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
