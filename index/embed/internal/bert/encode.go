package bert

import (
	"math"
	"slices"

	"github.com/toolcrib/toolcrib/index/embed/internal/matrix"
)

// A pass takes one text through the layers. Its states have a row for each feature and a column for each token, so
// the weights are used as they lie in the file, and sums over features run down the columns.
//
// Products are converted to float32 before they are added, since Go would fuse the two on some processors only.
type pass struct {
	*Encoder
	// columns is tokens, rounded up for the kernels. The spare columns hold values that nothing uses.
	tokens, columns int

	state, queries, keys, values, mixed, inner, weights []float32
	// first and second hold one number for each token.
	first, second []float32
}

// Encode returns what pool makes of each feature's values, which has one for each of 1 to MostTokens tokens.
func (e *Encoder) Encode(tokens []int32, pool func(feature []float32) float32) []float32 {
	p, _ := e.scratches.Get().(*pass)
	if p == nil {
		p = &pass{Encoder: e}
	}
	defer e.scratches.Put(p)
	p.enter(tokens)
	for i := range e.layers {
		l := &e.layers[i]
		p.attend(l)
		p.addDense(p.state, l.attended, p.mixed)
		p.normalize(l.attendedNorm)
		p.dense(p.inner, l.inner, p.state)
		gelu().applyGELU(p.inner)
		p.addDense(p.state, l.output, p.inner)
		p.normalize(l.outputNorm)
	}
	pooled := make([]float32, e.Width)
	for i := range pooled {
		pooled[i] = pool(p.row(p.state, i)[:p.tokens])
	}
	return pooled
}

func (p *pass) row(values []float32, i int) []float32 { return values[i*p.columns:][:p.columns] }

func (p *pass) matrix(values []float32) matrix.Matrix { return matrix.Rows(values, p.columns) }

func (p *pass) enter(tokens []int32) {
	p.tokens = len(tokens)
	p.columns = (len(tokens) + matrix.ColumnStep - 1) / matrix.ColumnStep * matrix.ColumnStep
	size := func(rows int, buffers ...*[]float32) {
		for _, buffer := range buffers {
			*buffer = slices.Grow((*buffer)[:0], rows*p.columns)[:rows*p.columns]
		}
	}
	size(p.Width, &p.state, &p.queries, &p.keys, &p.values, &p.mixed)
	size(p.InnerWidth, &p.inner)
	size(p.columns, &p.weights)
	size(1, &p.first, &p.second)
	clear(p.state)
	kind := p.kinds.Floats(0, p.Width)
	for column, token := range tokens {
		place := p.places.Floats((p.firstPlace+column)*p.Width, p.Width)
		for i, value := range p.words.Floats(int(token)*p.Width, p.Width) {
			p.state[i*p.columns+column] = value + kind[i] + place[i]
		}
	}
	p.normalize(p.entry)
}

func (p *pass) dense(out []float32, l affine, in []float32) {
	clear(out)
	p.addDense(out, l, in)
}

func (p *pass) addDense(out []float32, l affine, in []float32) {
	rows, depth := len(l.bias), len(in)/p.columns
	matrix.AddProduct(p.matrix(out), matrix.Rows(l.weight, depth), p.matrix(in), rows, depth, p.columns)
	// The bias is a product too, with a row of ones, which the kernels add faster than a loop would.
	for i := range p.first {
		p.first[i] = 1
	}
	matrix.AddProduct(p.matrix(out), matrix.Rows(l.bias, 1), p.matrix(p.first), rows, 1, p.columns)
}

// attend leaves in mixed what each token takes from the others.
func (p *pass) attend(l *layer) {
	p.dense(p.queries, l.query, p.state)
	p.dense(p.keys, l.key, p.state)
	p.dense(p.values, l.value, p.state)
	clear(p.mixed)
	headWidth := p.Width / p.Heads
	for top := 0; top < p.Width; top += headWidth {
		head := func(values []float32) matrix.Matrix { return p.matrix(values).From(top, 0) }
		clear(p.weights)
		matrix.AddProduct(p.matrix(p.weights), head(p.keys).Transposed(), head(p.queries), p.columns, headWidth,
			p.columns)
		totals := p.exponentiate(float32(1 / math.Sqrt(float64(headWidth))))
		matrix.AddProduct(head(p.mixed), head(p.values), p.matrix(p.weights), headWidth, p.tokens, p.columns)
		for i := range headWidth {
			row := p.row(p.mixed, top+i)[:len(totals)]
			for column, total := range totals {
				row[column] /= total
			}
		}
	}
}

// exponentiate is the softmax of each column of weights, apart from the division by the totals that it returns.
func (p *pass) exponentiate(scale float32) (totals []float32) {
	peaks := p.first[:p.tokens]
	totals = p.second[:p.tokens]
	curve := decay()
	copy(peaks, p.weights)
	clear(totals)
	for i := range p.tokens {
		for column, weight := range p.row(p.weights, i)[:len(peaks)] {
			if weight > peaks[column] {
				peaks[column] = weight
			}
		}
	}
	for i := range p.tokens {
		row := p.row(p.weights, i)[:len(peaks)]
		for column, peak := range peaks {
			row[column] = curve.at((peak - row[column]) * scale)
			totals[column] += row[column]
		}
	}
	return totals
}

// normalize gives each token's state a mean of 0 and a variance of 1, and then the layer's own.
func (p *pass) normalize(l affine) {
	means := p.first[:p.tokens]
	scales := p.second[:p.tokens]
	clear(means)
	clear(scales)
	for i := range p.Width {
		for column, value := range p.row(p.state, i)[:len(means)] {
			means[column] += value
			scales[column] += float32(value * value)
		}
	}
	for column := range means {
		means[column] /= float32(p.Width)
		variance := max(scales[column]/float32(p.Width)-float32(means[column]*means[column]), 0)
		scales[column] = float32(1 / math.Sqrt(float64(variance+p.Epsilon)))
	}
	for i, weight := range l.weight {
		row, bias := p.row(p.state, i), l.bias[i]
		clear(row[p.tokens:])
		for column, mean := range means {
			row[column] = float32((row[column]-mean)*scales[column]*weight) + bias
		}
	}
}
