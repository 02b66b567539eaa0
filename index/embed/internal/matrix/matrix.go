// Package matrix multiplies matrices of float32, with the processor's vector instructions where it has them.
//
// Every kernel sums each result in the same order, with fused multiply-adds, so they all give the same bits. The plain
// one, which cannot fuse, comes within rounding.
package matrix

// The multiples that a product's rows and columns must be.
const (
	RowStep    = 8
	ColumnStep = 16
)

// A Matrix is values in memory, with the distances between its rows and between its columns.
type Matrix struct {
	Values            []float32
	RowStride, Stride int
}

// Rows returns the matrix of values that hold rows of a length, one after another.
func Rows(values []float32, length int) Matrix { return Matrix{values, length, 1} }

// Transposed swaps rows and columns without moving a value.
func (m Matrix) Transposed() Matrix { return Matrix{m.Values, m.Stride, m.RowStride} }

// From returns the part of the matrix that starts at a row and column.
func (m Matrix) From(row, column int) Matrix {
	m.Values = m.Values[row*m.RowStride+column*m.Stride:]
	return m
}

// A tile is one call of a kernel: c += a × b. Strides are in bytes. The assembly knows this layout.
type tile struct {
	a, b, c           *float32
	aRow, aStep       int
	bRow, cRow, depth int
}

// A kernel adds to tiles of some rows. widths holds its function for one, two and more ColumnSteps.
type kernel struct {
	name   string
	rows   int
	widths []func(*tile)
}

// kernels holds those that the processor can run, the fastest first.
var kernels = available()

// AddProduct adds a × b to c, where a has rows × depth values and b has depth × columns. The columns of b and c must be
// adjacent.
func AddProduct(c, a, b Matrix, rows, depth, columns int) {
	if rows%RowStep != 0 || columns%ColumnStep != 0 || b.Stride != 1 || c.Stride != 1 || depth < 1 {
		panic("matrix: a shape that no kernel takes")
	}
	// The kernels check no bounds.
	_, _, _ = a.From(rows-1, depth-1).Values[0], b.From(depth-1, columns-1).Values[0], c.From(rows-1, columns-1).
		Values[0]
	if len(kernels) == 0 {
		addPlainly(c, a, b, rows, depth, columns)
	} else {
		kernels[0].add(c, a, b, rows, depth, columns)
	}
}

func (k kernel) add(c, a, b Matrix, rows, depth, columns int) {
	t := &tile{aRow: 4 * a.RowStride, aStep: 4 * a.Stride, bRow: 4 * b.RowStride, cRow: 4 * c.RowStride, depth: depth}
	for row := 0; row < rows; row += k.rows {
		t.a = &a.Values[row*a.RowStride]
		for column := 0; column < columns; {
			left := (columns - column) / ColumnStep
			steps := min(left, len(k.widths))
			if left == steps+1 && steps > 2 {
				// The narrowest tile is the slowest.
				steps--
			}
			t.b = &b.Values[column]
			t.c = &c.Values[row*c.RowStride+column]
			k.widths[steps-1](t)
			column += steps * ColumnStep
		}
	}
}

func addPlainly(c, a, b Matrix, rows, depth, columns int) {
	for row := range rows {
		sums := c.From(row, 0).Values[:columns]
		for k := range depth {
			factor := a.Values[row*a.RowStride+k*a.Stride]
			for i, value := range b.From(k, 0).Values[:columns] {
				sums[i] += factor * value
			}
		}
	}
}
