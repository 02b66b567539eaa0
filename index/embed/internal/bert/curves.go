package bert

import (
	"math"
	"sync"
)

const (
	stepsPerUnit = 128
	// A curve is 0, as nearly as matters, from here on.
	curveEnd = 16
)

// A curve is a function from 0 upwards, as straight pieces. It is within 1e-5, and several times quicker than package
// math.
type curve [curveEnd*stepsPerUnit + 1]struct{ value, rise float32 }

func tabulate(f func(float64) float64) func() *curve {
	return sync.OnceValue(func() *curve {
		c := new(curve)
		for i := range len(c) - 1 {
			here := f(float64(i) / stepsPerUnit)
			next := f(float64(i+1) / stepsPerUnit)
			c[i].value = float32(here)
			c[i].rise = float32(next - here)
		}
		return c
	})
}

var (
	decay = tabulate(func(x float64) float64 { return math.Exp(-x) })
	// gelu is how far GELU lies below max(x, 0), which is the same on both sides of 0. Its far end is cut to spare
	// subnormal numbers.
	gelu = tabulate(func(x float64) float64 { return math.Round(x*math.Erfc(x/math.Sqrt2)/2*1e12) / 1e12 })
)

func (c *curve) at(x float32) float32 {
	x *= stepsPerUnit
	step := int32(x)
	piece := &c[min(uint32(step), uint32(len(c)-1))]
	return piece.value + float32(piece.rise*(x-float32(step)))
}

func (c *curve) applyGELU(values []float32) {
	for i, x := range values {
		size := math.Float32frombits(math.Float32bits(x) &^ (1 << 31))
		values[i] = float32((x+size)/2) - c.at(size)
	}
}
