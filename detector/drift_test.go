package detector_test

import (
	"testing"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
)

func TestOutsideChangesThatApplyUndoes(t *testing.T) {
	expect(t, offline(t, fixture(t, "outside-change")),
		"aws_cloudwatch_log_group.audit drift-reverted warning",
		"aws_security_group.db drift-reverted warning",
		"aws_sns_topic.alerts drift-deleted warning",
		"aws_ssm_parameter.token drift-reverted warning")
}

func TestDriftNoise(t *testing.T) {
	for name, c := range map[string]struct {
		recorded, found, planned any
		reverted                 bool
	}{
		"put back":             {1, 2, 1, true},
		"ignored":              {1, 2, 2, false},
		"computed":             {1, 2, typetest.Computed{}, false},
		"empty against null":   {nil, []string{}, []string{"a"}, false},
		"another tag changes":  {V{"a": "1"}, V{"a": "1", "kept": "x"}, V{"a": "2", "kept": "x"}, false},
		"a tag is removed":     {V{"a": "1"}, V{"a": "1", "added": "x"}, V{"a": "1"}, true},
		"an element is kept":   {[]string{"a"}, []string{"a", "b"}, []string{"a", "b", "c"}, false},
		"an element goes":      {[]string{"a"}, []string{"a", "b"}, []string{"a"}, true},
		"the layout of a JSON": {`{"a":1}`, `{ "a": 1 }`, `{"a":2}`, false},
	} {
		report := offline(t, typetest.Plan(t, typetest.Resource{Address: "aws_x.y", Recorded: V{"v": c.recorded}, Before: V{"v": c.found}, After: V{"v": c.planned}}))
		if (len(report.Findings) > 0) != c.reverted {
			t.Errorf("%s: got %+v", name, report.Findings)
		}
	}
}

func TestAnUpdateOfWhatHasGone(t *testing.T) {
	update := func(address string, values V) typetest.Resource {
		return typetest.Resource{Address: address, Before: values, After: values.With(V{"value": "new"})}
	}
	retagged := update("aws_record.retagged", V{"name": "retagged"})
	retagged.After["tags_all"] = V{"team": "shop"}
	w := world{"aws_role": {live("here", detector.Attrs{"name": "here"})}}
	expect(t, w.check(t, detector.Options{}, typetest.Plan(t,
		update("aws_role.here", V{"name": "here"}),
		update("aws_role.gone", V{"name": "gone"}),
		update("aws_record.put", V{"name": "put"}),
		retagged,
		typetest.Delete("aws_role.deleted", V{"name": "deleted"}),
	)), "aws_record.retagged drift-stale-plan", "aws_role.gone drift-stale-plan")
}
