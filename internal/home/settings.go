package home

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"time"
)

// Settings is the file settings.json. What the user decides about agents is not here, but in the extension.
type Settings struct {
	Version int `json:"version"`
	// AuditDays is how long audit entries are kept. 0 keeps them all.
	AuditDays int `json:"auditDays"`
}

// AuditRetention is AuditDays as a duration.
func (s Settings) AuditRetention() time.Duration {
	const day = 24 * time.Hour
	// More days would overflow, perhaps to a retention of minutes.
	return min(time.Duration(s.AuditDays), math.MaxInt64/day) * day
}

// Settings reads the file, or gives the defaults where there is none.
func (h Home) Settings() (Settings, error) {
	settings := Settings{Version: 1, AuditDays: 90}
	data, err := os.ReadFile(h.Path("settings.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return settings, nil
	}
	if err != nil || json.Unmarshal(data, &settings) != nil || settings.Version != 1 || settings.AuditDays < 0 {
		return settings, fmt.Errorf("%s is damaged or from a newer release; set it anew with drawbridge audit retention DAYS", h.Path("settings.json"))
	}
	return settings, nil
}

// SaveSettings replaces the file.
func (h Home) SaveSettings(settings Settings) error {
	settings.Version = 1
	data, _ := json.Marshal(settings)
	return WritePrivate(h.Path("settings.json"), data)
}
