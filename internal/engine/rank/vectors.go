package rank

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	vectorsMagic = "TCV1"
	// mostDimensions keeps a dot product of 8-bit and 12-bit values inside 32 bits.
	mostDimensions = 4096
	queryPeak      = 2047
)

// Vectors holds one 8-bit vector for each document, read in place. It is safe for concurrent use.
type Vectors struct {
	// ModelName and ModelDigest identify the model that made the vectors.
	ModelName, ModelDigest string
	Dimensions             int

	rows []byte // for each document, the inverse of its length as a float32, then its values
}

// encodeRow returns a document's row, in which each value takes one byte.
func encodeRow(vector []float32) []byte {
	values, inverseLength := quantize(vector, math.MaxInt8)
	row := binary.LittleEndian.AppendUint32(make([]byte, 0, 4+len(values)), math.Float32bits(float32(inverseLength)))
	for _, value := range values {
		row = append(row, byte(value))
	}
	return row
}

// quantize scales a vector so that its largest value is peak, and rounds it.
// A vector that is all zeros or is not finite has no direction, and gives zeros.
func quantize(vector []float32, peak float64) (values []int32, inverseLength float64) {
	values = make([]int32, len(vector))
	largest, squares := 0.0, int64(0)
	for _, value := range vector {
		largest = max(largest, math.Abs(float64(value)))
	}
	if !(largest > 0) || math.IsInf(largest, 0) {
		return values, 0
	}
	for i, value := range vector {
		values[i] = int32(math.Round(float64(value) * peak / largest))
		squares += int64(values[i]) * int64(values[i])
	}
	return values, 1 / math.Sqrt(float64(squares))
}

// EncodeVectors joins rows from Row, one for each document, under a header that names the model.
func EncodeVectors(modelName, modelDigest string, rows [][]byte) ([]byte, error) {
	dimensions := 0
	if len(rows) > 0 {
		dimensions = len(rows[0]) - 4
	}
	if dimensions < 1 || dimensions > mostDimensions {
		return nil, fmt.Errorf("the model's vectors have %d dimensions; a bundle holds 1 to %d",
			dimensions, mostDimensions)
	}
	out := []byte(vectorsMagic)
	for _, n := range []int{len(rows), dimensions, len(modelName), len(modelDigest)} {
		out = binary.LittleEndian.AppendUint32(out, uint32(n))
	}
	out = append(append(out, modelName...), modelDigest...)
	for _, row := range rows {
		if len(row) != len(rows[0]) {
			return nil, errors.New("the model's vectors differ in length")
		}
		out = append(out, row...)
	}
	return out, nil
}

// OpenVectors reads what EncodeVectors wrote for the given number of documents. It keeps data.
func OpenVectors(data []byte, documents int) (*Vectors, error) {
	rest, ok := bytes.CutPrefix(data, []byte(vectorsMagic))
	if !ok || len(rest) < 16 {
		return nil, errors.New("the vectors have no header")
	}
	header, rest := cut(rest, 16)
	number := func(i int) uint64 { return uint64(binary.LittleEndian.Uint32(header[4*i:])) }
	stated := number(0)
	dimensions := number(1)
	nameSize := number(2)
	digestSize := number(3)
	if stated != uint64(documents) {
		return nil, fmt.Errorf("the vectors cover %d tools, not %d", stated, documents)
	}
	if dimensions < 1 || dimensions > mostDimensions || nameSize+digestSize+stated*(4+dimensions) != uint64(len(rest)) {
		return nil, errors.New("the vectors' header disagrees with their size")
	}
	name, rest := cut(rest, int(nameSize))
	digest, rows := cut(rest, int(digestSize))
	return &Vectors{ModelName: string(name), ModelDigest: string(digest), Dimensions: int(dimensions), rows: rows}, nil
}

// Row returns what EncodeVectors was given for a document.
func (v *Vectors) Row(document int) []byte {
	return v.rows[document*(4+v.Dimensions):][:4+v.Dimensions]
}

// Similarities returns the cosine between query and each visible document, in the order of visible.
// The sums are taken in integers, so they are the same on every processor.
func (v *Vectors) Similarities(query []float32, visible []int32) ([]float64, error) {
	if len(query) != v.Dimensions {
		return nil, fmt.Errorf("the model gave %d dimensions, and the bundle's vectors have %d",
			len(query), v.Dimensions)
	}
	values, inverseLength := quantize(query, queryPeak)
	cosines := make([]float64, len(visible))
	for place, document := range visible {
		row := v.rows[int(document)*(4+v.Dimensions):]
		scale := math.Float32frombits(binary.LittleEndian.Uint32(row))
		if scale > 0 && scale <= 1 {
			cosines[place] = float64(dot(values, row[4:])) * inverseLength * float64(scale)
		}
	}
	return cosines, nil
}

func dot(query []int32, row []byte) int32 {
	row = row[:len(query)]
	var sum int32
	for i, value := range query {
		sum += value * int32(int8(row[i]))
	}
	return sum
}
