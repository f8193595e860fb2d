package detector

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector/plan"
)

// secrets hides sensitive text where Terraform's marks do not reach: inside an ARN, an import ID or an AWS error.
//
// The run's secrets are only the sensitive parts of identities. Other sensitive values are masked where they are shown.
// Hiding those everywhere would garble a report over a parameter whose value is "web", and so give the value away.
type secrets struct {
	texts   map[string]bool
	pattern *regexp.Regexp // nil if there are none
}

// A secret shorter than this is hidden only where it stands as a word of its own.
const shortSecret = 6

func (r *run) newSecrets() *secrets {
	s := &secrets{texts: map[string]bool{}}
	blocks := map[*plan.Provider]bool{}
	for _, n := range r.nodes {
		if p := n.res.Provider; p != nil && !blocks[p] {
			blocks[p] = true
			s.add(p.Arguments.Key("profile"), nil)
			s.add(p.Arguments.Key("assume_role"), nil)
		}
		s.addIdentity(n.typ, n.res.Before)
		s.addIdentity(n.typ, n.res.After)
	}
	for _, state := range r.States {
		for _, res := range state.Resources {
			s.addIdentity(r.types[res.Type], res.Before)
		}
	}
	return s.compile()
}

func (s *secrets) addIdentity(t *Type, values plan.Value) {
	if t == nil || !values.Sensitive() {
		return
	}
	for _, f := range t.Key {
		s.add(values.Get(f.Name), f.Normalize)
		if f.Prefix != "" {
			s.add(values.Get(f.Prefix), nil)
		}
	}
	for _, attribute := range t.IDs {
		s.add(values.Key(attribute), nil)
	}
}

// secretsOf returns all the sensitive text in some values.
func secretsOf(values ...plan.Value) *secrets {
	s := &secrets{texts: map[string]bool{}}
	for _, v := range values {
		s.add(v, nil)
	}
	return s.compile()
}

// shown returns a gap's detail. An error from AWS may repeat any value that was sent, not only the identity.
func (n *node) shown(g gap) string {
	if g.reason != Failed {
		return g.detail
	}
	return secretsOf(n.res.Before, n.res.After).scrub(g.detail)
}

func (s *secrets) add(v plan.Value, normalize func(string) string) {
	if !v.Sensitive() {
		return
	}
	for _, key := range v.Keys() {
		s.add(v.Key(key), normalize)
	}
	for _, element := range v.List() {
		s.add(element, normalize)
	}
	text := v.Text()
	if text == "" || v.True() || v.False() {
		return
	}
	if s.texts[text] = true; normalize != nil {
		s.texts[normalize(text)] = true
	}
	// A child's ARN repeats the names in its parent's.
	if parsed, err := arn.Parse(text); err == nil {
		for _, name := range strings.Split(parsed.Resource, "/")[1:] {
			if len(name) > len("app") {
				s.texts[name] = true
			}
		}
	}
}

func (s *secrets) compile() *secrets {
	delete(s.texts, "")
	texts := slices.SortedFunc(maps.Keys(s.texts), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for i, text := range texts {
		texts[i] = regexp.QuoteMeta(strings.ToValidUTF8(text, "\uFFFD"))
	}
	if len(texts) > 0 {
		s.pattern = regexp.MustCompile("(?i)" + strings.Join(texts, "|"))
	}
	return s
}

func (s *secrets) scrub(text string) string {
	if s.pattern == nil {
		return text
	}
	var out strings.Builder
	done := 0
	for _, match := range s.pattern.FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		if end-start < shortSecret && (continues(text, start-1, start) || continues(text, end, end-1)) {
			continue
		}
		out.WriteString(text[done:start] + plan.Masked)
		done = end
	}
	return out.String() + text[done:]
}

// continues reports whether the byte at outer carries on the word or the number that the byte at inner is in.
func continues(text string, outer, inner int) bool {
	if outer < 0 || outer >= len(text) {
		return false
	}
	a, b := rune(text[outer]), rune(text[inner])
	return unicode.IsLetter(a) && unicode.IsLetter(b) || unicode.IsDigit(b) && (unicode.IsDigit(a) || unicode.IsLetter(a))
}

func (s *secrets) scrubFinding(f *Finding) {
	if s.pattern == nil {
		return
	}
	f.Message, f.Remedy, f.Owner = s.scrub(f.Message), s.scrub(f.Remedy), s.scrub(f.Owner)
	if f.Import != nil {
		f.Import.Unsafe = s.scrub(f.Import.Unsafe)
	}
	for i, d := range f.Differences {
		if both, _ := json.Marshal([]plan.Value{d.Planned, d.Live}); s.scrub(string(both)) != string(both) {
			f.Differences[i] = difference(d.Attribute, d.Planned.AsSensitive(), d.Live, d.ForcesReplacement)
		}
	}
}

func (s *secrets) scrubError(err error) error {
	if text := s.scrub(err.Error()); text != err.Error() {
		return errors.Join(awsclient.ErrCredentials, errors.New(strings.TrimPrefix(text, awsclient.ErrCredentials.Error())))
	}
	return err
}
