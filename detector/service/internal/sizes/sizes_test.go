package sizes

import "testing"

func TestUnits(t *testing.T) {
	for size, want := range map[string]int{
		"512": 512, "1 vCPU": 1024, ".25 vcpu": 256, "2GB": 2048, "0.5 GB": 512, "": 0, "large": 0, "-1": 0, "NaN": 0, "2 GiB": 0,
	} {
		if got := Units(size); got != want {
			t.Errorf("Units(%q) = %d, want %d", size, got, want)
		}
	}
}
