package input

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tfclash/tfclash/detector/internal/text"
	"github.com/tfclash/tfclash/detector/kube"
	"github.com/tfclash/tfclash/detector/plan"
)

// headSize is how much of a file is enough to tell how it starts.
const headSize = 512

// A content is a decoded input.
type content struct {
	*plan.Plan
	manifests bool
}

// A foreignError is for a file of some other kind, as opposed to a damaged plan or manifest.
type foreignError struct{ error }

func (e foreignError) Unwrap() error { return e.error }

// decode reads plan JSON or manifests. The name starts every error, and picks among errors only. A binary plan gives
// plan.ErrBinary.
func decode(name string, r io.ReadSeeker) (content, error) {
	start, err := head(r)
	if err != nil {
		return content{}, named(name, err)
	}
	if isBinary(start) {
		return content{}, foreignError{named(name, plan.ErrBinary)}
	}
	p, planErr := plan.Read(r)
	if planErr == nil {
		if p.Name = name; bytes.HasPrefix(start, []byte("{")) {
			return content{Plan: p}, nil
		}
	} else if planErr = named(name, planErr); errors.Is(planErr, plan.ErrNotPlan) {
		planErr = foreignError{planErr}
	}

	// Even what holds a plan may be a manifest: a ConfigMap's data looks like a plan between a wrapper's log lines.
	data, err := reread(r)
	if err != nil {
		return content{}, named(name, err)
	}
	kubernetes := mentionsKubernetes(data)
	if !kubernetes && !isYAML(name) {
		return content{Plan: p}, planErr
	}
	manifests, err := kube.Read(name, bytes.NewReader(data))
	switch {
	case err == nil:
		return content{Plan: manifests, manifests: true}, nil
	case planErr == nil, bytes.Contains(data, []byte(`"terraform_version"`)):
		return content{Plan: p}, planErr
	case !kubernetes, errors.Is(err, kube.ErrNotManifest):
		return content{}, foreignError{err}
	}
	return content{}, err
}

// head returns the start of r as UTF-8 without leading space, and rewinds r.
func head(r io.ReadSeeker) ([]byte, error) {
	start, err := text.Read(io.LimitReader(r, headSize))
	if err != nil {
		return nil, err
	}
	_, err = r.Seek(0, io.SeekStart)
	return bytes.TrimSpace(start), err
}

func reread(r io.ReadSeeker) ([]byte, error) {
	if _, err := r.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return text.Read(r)
}

// isBinary knows a saved plan: a zip archive, or OpenTofu's encrypted envelope around one.
func isBinary(start []byte) bool {
	return bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start, []byte(`{"meta":{"key_provider.`))
}

func mentionsKubernetes(data []byte) bool {
	return (bytes.Contains(data, []byte("apiVersion")) || bytes.Contains(data, []byte("kind:"))) &&
		regexp.MustCompile(`\bapiVersion["']?\s*:|\bkind: +["']?(Ingress|Service)\b`).Match(data)
}

func isYAML(name string) bool { return hasExtension(name, ".yaml") || hasExtension(name, ".yml") }

func hasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}
