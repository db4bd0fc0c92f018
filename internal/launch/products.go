package launch

const (
	familyChromium = "chromium"
	familyFirefox  = "firefox"

	productChrome    = "chrome"
	productLibreWolf = "librewolf"
)

// A product is one make of browser, with the places where it is installed.
type product struct {
	name     string
	family   string
	words    []string // in its file name or version line
	commands []string // on the PATH
	linux    []string // absolute
	flatpak  string   // application id
	macOS    []string // below an Applications folder
	windows  []string // below Program Files or the user's application data
}

// products is in order of preference within a family. Builds that load the extension without a
// debugging channel come before Google Chrome and release Firefox.
var products = []product{
	{
		name:     "chromium",
		family:   familyChromium,
		words:    []string{"chromium"},
		commands: []string{"chromium", "chromium-browser"},
		linux:    []string{"/snap/bin/chromium"},
		flatpak:  "org.chromium.Chromium",
		macOS:    []string{"Chromium.app/Contents/MacOS/Chromium"},
		windows:  []string{"Chromium/Application/chrome.exe"},
	},
	{
		name:     productChrome,
		family:   familyChromium,
		words:    []string{"chrome"},
		commands: []string{"google-chrome", "google-chrome-stable", "google-chrome-beta", "google-chrome-unstable"},
		linux:    []string{"/opt/google/chrome/google-chrome"},
		flatpak:  "com.google.Chrome",
		macOS:    []string{"Google Chrome.app/Contents/MacOS/Google Chrome"},
		windows:  []string{"Google/Chrome/Application/chrome.exe"},
	},
	{
		name:     "edge",
		family:   familyChromium,
		words:    []string{"edge", "msedge"},
		commands: []string{"microsoft-edge", "microsoft-edge-stable"},
		linux:    []string{"/opt/microsoft/msedge/microsoft-edge"},
		flatpak:  "com.microsoft.Edge",
		macOS:    []string{"Microsoft Edge.app/Contents/MacOS/Microsoft Edge"},
		windows:  []string{"Microsoft/Edge/Application/msedge.exe"},
	},
	{
		name:     "brave",
		family:   familyChromium,
		words:    []string{"brave"},
		commands: []string{"brave-browser", "brave"},
		linux:    []string{"/opt/brave.com/brave/brave-browser", "/snap/bin/brave"},
		flatpak:  "com.brave.Browser",
		macOS:    []string{"Brave Browser.app/Contents/MacOS/Brave Browser"},
		windows:  []string{"BraveSoftware/Brave-Browser/Application/brave.exe"},
	},
	{
		name:     "firefox",
		family:   familyFirefox,
		words:    []string{"firefox"},
		commands: []string{"firefox-esr", "firefox-developer-edition", "firefox-devedition", "firefox-nightly", "firefox"},
		linux:    []string{"/opt/firefox/firefox", "/snap/bin/firefox"},
		flatpak:  "org.mozilla.firefox",
		macOS: []string{
			"Firefox Developer Edition.app/Contents/MacOS/firefox",
			"Firefox Nightly.app/Contents/MacOS/firefox",
			"Firefox.app/Contents/MacOS/firefox",
		},
		windows: []string{
			"Firefox Developer Edition/firefox.exe",
			"Firefox Nightly/firefox.exe",
			"Mozilla Firefox/firefox.exe",
		},
	},
	{
		name:     productLibreWolf,
		family:   familyFirefox,
		words:    []string{"librewolf"},
		commands: []string{"librewolf"},
		flatpak:  "io.gitlab.librewolf-community",
		macOS:    []string{"LibreWolf.app/Contents/MacOS/librewolf"},
		windows:  []string{"LibreWolf/librewolf.exe"},
	},
	{
		name:     "zen",
		family:   familyFirefox,
		words:    []string{"zen"},
		commands: []string{"zen-browser", "zen"},
		flatpak:  "app.zen_browser.zen",
		macOS:    []string{"Zen.app/Contents/MacOS/zen", "Zen Browser.app/Contents/MacOS/zen"},
		windows:  []string{"Zen Browser/zen.exe"},
	},
}

func (p product) at(path string) Executable {
	return Executable{Path: path, Family: p.family, Product: p.name}
}
