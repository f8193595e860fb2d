// Package sizes reads the CPU and memory sizes of container services.
package sizes

import (
	"strconv"
	"strings"
)

// Units turns "512", "0.5 vCPU" and "2GB" into CPU units or MiB. It returns 0 for anything else.
func Units(size string) int {
	amount, scale := strings.ToLower(strings.TrimSpace(size)), 1.0
	for _, unit := range []string{"vcpu", "gb"} {
		if bare, ok := strings.CutSuffix(amount, unit); ok {
			amount, scale = strings.TrimSpace(bare), 1024
		}
	}
	n, err := strconv.ParseFloat(amount, 64)
	if err != nil || !(n > 0 && n < 1<<20) {
		return 0
	}
	return int(n * scale)
}
