package plan

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnUnknownValueAnswersNoQuestion(t *testing.T) {
	v := ValueOf(map[string]Value{"block": Unknown()}).Get("block.0.port")
	if _, isInt := v.Int(); v.Known() || v.Null() || v.Empty() || v.Set() || v.True() || v.False() || v.Is("") || v.Equal(v) || isInt || v.JSON().Known() {
		t.Error("a predicate holds for an unknown value")
	}
}

func TestAPartialObjectDoesNotKnowWhatItLacks(t *testing.T) {
	v := ValueOf(map[string]*string{"unset": nil}).AsPartial()
	if !v.Get("unset").Null() || v.Get("absent").Known() {
		t.Errorf("got %s and %s", v.Get("unset"), v.Get("absent"))
	}
}

func TestFormattingNeverShowsASecret(t *testing.T) {
	v := ValueOf(map[string]Value{"name": ValueOf("web"), "env": ValueOf(`{"Token":"hunter2"}`).AsSensitive()})
	token := v.Get("env").JSON().KeyFold("token")
	encoded, err := v.MarshalJSON()
	shown := fmt.Sprintf("%v %+v %#v %s %q %s", v, v, v, token, token, encoded)
	if err != nil || strings.Contains(shown, "hunter2") || !strings.Contains(shown, "web") || token.Text() != "hunter2" {
		t.Errorf("got %s, %v", shown, err)
	}
}

func TestEqual(t *testing.T) {
	type enum string
	for _, c := range []struct {
		a, b any
		want bool
	}{
		{nil, []string{}, true}, {new(int32(80)), "80", true}, {enum("a"), "a", true}, {0, nil, false},
		{map[string]string{"a": ""}, map[string]string{"b": ""}, true}, {[]int{1, 2}, []int{2, 1}, false}, {"a", []string{"a"}, false},
	} {
		if got := ValueOf(c.a).Equal(ValueOf(c.b)); got != c.want {
			t.Errorf("%v and %v: got %t", c.a, c.b, got)
		}
	}
}
