// Package archive copies all of a store into a file, and such a file into an empty
// store of either kind. It streams, so its memory does not grow with the store.
//
// The file is JSON lines, compressed with gzip: a header, and then a line for each
// record. gzip's checksum and length reveal a file that is damaged or cut short.
// Index entries follow from the records, so the file holds none.
package archive

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const (
	formatName    = "mutorere-export"
	formatVersion = 1
	// maxLine is far above the size of the largest record, which is a full group.
	maxLine = 16 << 20
)

var errNotAnExport = errors.New("the input is not a file from mutorere export")

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// item is one record in the file.
type item struct {
	Key   string `json:"key"`
	Value []byte `json:"value"`
}

type fileWriter struct {
	compressor *gzip.Writer
	lines      *json.Encoder
}

func newFileWriter(w io.Writer) (*fileWriter, error) {
	compressor := gzip.NewWriter(w)
	file := &fileWriter{compressor: compressor, lines: json.NewEncoder(compressor)}
	return file, file.lines.Encode(header{Format: formatName, Version: formatVersion})
}

func (f *fileWriter) write(it item) error { return f.lines.Encode(it) }

// finish marks the file as whole. It must not be called after a failure.
func (f *fileWriter) finish() error { return f.compressor.Close() }

type fileReader struct {
	lines *bufio.Scanner
}

func newFileReader(r io.Reader) (*fileReader, error) {
	decompressor, err := gzip.NewReader(r)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", errNotAnExport, err)
	}
	file := &fileReader{lines: bufio.NewScanner(decompressor)}
	file.lines.Buffer(nil, maxLine)

	var h header
	err = file.decodeLine(&h)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w, or is damaged or cut short", errNotAnExport)
	case h.Format != formatName:
		return nil, errNotAnExport
	case h.Version > formatVersion:
		return nil, fmt.Errorf("a newer release wrote the file (version %d); import it with that release", h.Version)
	}
	return file, nil
}

// read returns the next record, or io.EOF once the file has proved whole.
func (f *fileReader) read() (item, error) {
	var it item
	err := f.decodeLine(&it)
	if err != nil && !errors.Is(err, io.EOF) {
		return item{}, fmt.Errorf("the file is damaged or cut short (%w)", err)
	}
	return it, err
}

func (f *fileReader) decodeLine(into any) error {
	found := f.lines.Scan()
	if err := f.lines.Err(); err != nil {
		return err
	}
	if !found {
		return io.EOF
	}
	return json.Unmarshal(f.lines.Bytes(), into)
}

// verify reads the rest of the file, and returns an error unless it is whole.
func (f *fileReader) verify() error {
	for {
		_, err := f.read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
