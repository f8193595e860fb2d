package typetest

import (
	"testing"

	"github.com/tfclash/tfclash/awsclient"
	"github.com/tfclash/tfclash/detector"
	"github.com/tfclash/tfclash/detector/plan"
	"github.com/tfclash/tfclash/mocks"
)

// Reply returns a set-up that answers the operation whose input is In.
func Reply[In, Out any](out *Out) func(*mocks.Account) {
	return func(a *mocks.Account) { mocks.Reply[In](a, out) }
}

// Fail returns a set-up that fails the operation whose input is In with an AWS error code.
func Fail[In any](code string) func(*mocks.Account) {
	return func(a *mocks.Account) { mocks.Fail[In](a, code) }
}

// All joins set-ups. A later one overrides an earlier one's answer.
func All(setups ...func(*mocks.Account)) func(*mocks.Account) {
	return func(a *mocks.Account) {
		for _, setup := range setups {
			setup(a)
		}
	}
}

// Check checks plans against a mocked account, or offline if setup is nil. It returns the calls that were made.
func Check(t testing.TB, options detector.Options, setup func(*mocks.Account), plans ...*plan.Plan) (*detector.Report, []mocks.Call) {
	t.Helper()
	account := mocks.New(t)
	if setup != nil {
		setup(account)
		options.AWS = awsclient.New(account.Config())
	}
	report, err := detector.Check(t.Context(), options, plans...)
	if err != nil {
		t.Fatal(err)
	}
	return report, account.Calls()
}
