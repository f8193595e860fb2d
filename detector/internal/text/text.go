// Package text reads input files in the encodings that editors and shells save them in.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
)

// MaxSize is the largest input that is read, in bytes.
const MaxSize = 1 << 30

// ErrTooLarge reports an input over MaxSize.
var ErrTooLarge = errors.New("the input is larger than the limit of 1 GiB; check that it is the right file")

// Read returns all of r as UTF-8 without a byte order mark.
func Read(r io.Reader) ([]byte, error) {
	var buf bytes.Buffer
	if file, ok := r.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > MaxSize {
				return nil, ErrTooLarge
			}
			buf.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if _, err := buf.ReadFrom(io.LimitReader(r, MaxSize+1)); err != nil {
		return nil, err
	}
	if buf.Len() > MaxSize {
		return nil, ErrTooLarge
	}
	return Decode(buf.Bytes())
}

// ReadFile is Read on the file at path.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// Decode converts UTF-16, with or without a byte order mark, to UTF-8, and drops a UTF-8 mark.
// Other data is returned as it is.
func Decode(data []byte) ([]byte, error) {
	order := unicode.LittleEndian
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
	case len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
	case len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		order = unicode.BigEndian
	default:
		return bytes.TrimPrefix(data, []byte("\uFEFF")), nil
	}
	decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
	if err != nil {
		return nil, fmt.Errorf("reading UTF-16: %w", err)
	}
	return decoded, nil
}
