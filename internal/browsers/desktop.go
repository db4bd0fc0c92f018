package browsers

import (
	"encoding/json"
	"os"

	"drawbridge/internal/home"
	"drawbridge/internal/launch"
)

// desktopVariables are what a window needs on Linux. Many MCP clients keep them from the servers that they start.
var desktopVariables = []string{"DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS"}

// FindDesktop says whether a browser could show a window. A process that has a desktop notes it down, and one
// that has none adopts the last that was noted.
func (s Store) FindDesktop() bool {
	file := s.path("desktop.json")
	noted := map[string]string{}
	if launch.HasDisplay() {
		for _, name := range desktopVariables {
			noted[name] = os.Getenv(name)
		}
		data, _ := json.Marshal(noted)
		// Without the note, only a later process that has no desktop is worse off, and it says so.
		_ = home.WritePrivate(file, data)
		return true
	}
	data, _ := os.ReadFile(file)
	_ = json.Unmarshal(data, &noted)
	for _, name := range desktopVariables {
		if noted[name] != "" {
			_ = os.Setenv(name, noted[name])
		}
	}
	return launch.HasDisplay()
}
