package home

import (
	"math"
	"testing"
	"time"
)

func TestALongRetentionStaysLong(t *testing.T) {
	const century = 100 * 365 * 24 * time.Hour
	for _, days := range []int{106_752, 213_504, 999_999, math.MaxInt} {
		if got := (Settings{AuditDays: days}).AuditRetention(); got < century {
			t.Errorf("%d days are %v", days, got)
		}
	}
}
