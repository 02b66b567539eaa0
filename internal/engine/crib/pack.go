package crib

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/flate"
)

const (
	compressionLevel = 5
	// earliestDate is 1 January 1980 in a zip header, which stands in for the time of the build.
	earliestDate = 1<<5 | 1
	zipVersion   = 20
)

// packed is a member as it stands in the zip.
type packed struct {
	header zip.FileHeader
	data   []byte
}

func newPacked(name string, method uint16, data []byte, pieces ...[]byte) packed {
	header := zip.FileHeader{
		Name: name, Method: method, CreatorVersion: zipVersion, ReaderVersion: zipVersion,
		CompressedSize64: uint64(len(data)),
		ModifiedDate:     earliestDate, //nolint:staticcheck // CreateRaw does not read Modified.
	}
	for _, piece := range pieces {
		header.CRC32 = crc32.Update(header.CRC32, crc32.IEEETable, piece)
		header.UncompressedSize64 += uint64(len(piece))
	}
	return packed{header, data}
}

func stored(name string, data []byte) packed { return newPacked(name, zip.Store, data, data) }

type compressor struct {
	*flate.Writer
	output bytes.Buffer
}

var compressors = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, compressionLevel) // fails only for an unknown level
	return &compressor{Writer: writer}
}}

// deflated ignores the compressor's errors, as they could only come from writing to a bytes.Buffer.
func deflated(name string, pieces ...[]byte) packed {
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
	c.output.Reset()
	c.Reset(&c.output)
	for _, piece := range pieces {
		_, _ = c.Write(piece)
	}
	_ = c.Close()
	return newPacked(name, zip.Deflate, bytes.Clone(c.output.Bytes()), pieces...)
}
