package harmless

import (
	"testing"

	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/internal/typetest"
	"github.com/tfclash/tfclash/mocks"
)

func TestNamesakesAreCheckedWithoutAFinding(t *testing.T) {
	var creates []typetest.Resource
	for _, typ := range Types() {
		creates = append(creates, typetest.Create(typ.Name+".a", typetest.V{"name": "shop"}), typetest.Create(typ.Name+".b", typetest.V{"name": "shop"}))
	}
	report, _ := typetest.Check(t, detector.Options{Types: Types()}, func(*mocks.Account) {}, typetest.Plan(t, creates...))
	if len(report.Findings)+len(report.Unchecked) != 0 || report.Summary.Checked != len(creates) {
		t.Errorf("want %d creates checked and a clean report, got %+v", len(creates), report)
	}
}
