package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"strings"
	"time"
)

// An entry is one file of an archive.
type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

// stamp is every entry's time, so that the same source gives the same archive.
func stamp() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

// collect reads files and folders, without the hidden files, caches and states that trying an example leaves behind.
func collect(source fs.FS, roots ...string) ([]entry, error) {
	var entries []entry
	visit := func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		leftover := strings.HasPrefix(d.Name(), ".") || strings.Contains(d.Name(), ".tfstate")
		if leftover && d.IsDir() {
			return fs.SkipDir
		} else if leftover || !d.Type().IsRegular() {
			return nil
		}
		e := entry{name: name, mode: 0o644}
		if path.Ext(name) == ".sh" {
			e.mode = 0o755
		}
		e.data, err = fs.ReadFile(source, name)
		entries = append(entries, e)
		return err
	}
	for _, root := range roots {
		if err := fs.WalkDir(source, root, visit); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func packTar(folder string, entries []entry) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	w := tar.NewWriter(compressor)
	for _, e := range entries {
		header := &tar.Header{Name: path.Join(folder, e.name), Mode: int64(e.mode), Size: int64(len(e.data)), ModTime: stamp()}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(e.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressor.Close())
	return out.Bytes(), err
}

func packZip(folder string, entries []entry) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, e := range entries {
		header := &zip.FileHeader{Name: path.Join(folder, e.name), Method: zip.Deflate, Modified: stamp()}
		header.SetMode(e.mode)
		file, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(e.data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}
