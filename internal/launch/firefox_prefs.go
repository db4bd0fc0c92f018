package launch

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const noRequestsPrefs = `
user_pref("app.normandy.enabled", false);
user_pref("app.shield.optoutstudies.enabled", false);
user_pref("app.update.auto", false);
user_pref("app.update.checkInstallTime", false);
user_pref("browser.discovery.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.newtabpage.activity-stream.feeds.system.topstories", false);
user_pref("browser.newtabpage.activity-stream.feeds.system.topsites", false);
user_pref("browser.newtabpage.activity-stream.showSponsored", false);
user_pref("browser.newtabpage.activity-stream.showSponsoredTopSites", false);
user_pref("browser.region.network.url", "");
user_pref("browser.region.update.enabled", false);
user_pref("browser.search.suggest.enabled", false);
user_pref("browser.search.update", false);
user_pref("browser.topsites.contile.enabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.usage.uploadEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.getAddons.cache.enabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("toolkit.telemetry.enabled", false);
user_pref("toolkit.telemetry.server", "");
user_pref("toolkit.telemetry.unified", false);
`

const noPromptsPrefs = `
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.disableResetPrompt", true);
user_pref("browser.http.blank_page_with_error_response.enabled", true);
user_pref("browser.newtabpage.activity-stream.asrouter.userprefs.cfr.addons", false);
user_pref("browser.newtabpage.activity-stream.asrouter.userprefs.cfr.features", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.sessionstore.resume_from_crash", false);
user_pref("browser.shell.checkDefaultBrowser", false);
user_pref("browser.startup.couldRestoreSession.count", -1);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("browser.startup.page", 0);
user_pref("browser.translations.automaticallyPopup", false);
user_pref("browser.warnOnQuit", false);
user_pref("termsofuse.bypassNotification", true);
user_pref("toolkit.startup.max_resumed_crashes", -1);
user_pref("toolkit.telemetry.reportingpolicy.firstRun", false);
`

// Agents work in tabs that are not in front. Their clicks count as no user's, so the popup blocker would stop
// every link that opens a tab.
const liveBackgroundTabsPrefs = `
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("browser.tabs.loadDivertedInBackground", true);
user_pref("dom.disable_open_during_load", false);
user_pref("browser.tabs.unloadOnLowMemory", false);
user_pref("dom.ipc.processPriorityManager.enabled", false);
user_pref("dom.min_background_timeout_value", 0);
user_pref("dom.min_background_timeout_value_without_budget_throttling", 0);
user_pref("dom.timeout.enable_budget_timer_throttling", false);
`

// Updates to add-ons and media plug-ins carry security fixes. They are turned on by name, because a profile keeps
// what an earlier launch set.
const lastingPrefs = `
user_pref("extensions.systemAddon.update.enabled", true);
user_pref("extensions.update.enabled", true);
user_pref("media.gmp-manager.updateEnabled", true);
`

// A lasting profile also keeps Safe Browsing, and the remote settings that carry certificate revocations.
const throwawayPrefs = `
user_pref("browser.safebrowsing.blockedURIs.enabled", false);
user_pref("browser.safebrowsing.downloads.enabled", false);
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("browser.safebrowsing.provider.mozilla.updateURL", "");
user_pref("extensions.systemAddon.update.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("signon.rememberSignons", false);
`

const downloadPrefs = `
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
`

const unsignedAddonPrefs = `
user_pref("extensions.autoDisableScopes", 0);
user_pref("xpinstall.signatures.required", false);
`

// Firefox uninstalls a temporary add-on when it quits, and would erase its data.
const temporaryAddonPrefs = `
user_pref("devtools.chrome.enabled", true);
user_pref("devtools.debugger.prompt-connection", false);
user_pref("devtools.debugger.remote-enabled", true);
user_pref("extensions.webextensions.keepStorageOnUninstall", true);
user_pref("extensions.webextensions.keepUuidOnUninstall", true);
`

const restoreTabsPrefs = `
user_pref("browser.sessionstore.resume_session_once", true);
`

func writeFirefoxPrefs(o Options, addonID string) error {
	prefs := []string{"// Written by Drawbridge at every launch.\n", noRequestsPrefs, noPromptsPrefs, liveBackgroundTabsPrefs}
	if o.Throwaway {
		prefs = append(prefs, throwawayPrefs, fmt.Sprintf(downloadPrefs, o.DownloadDir))
	} else {
		prefs = append(prefs, lastingPrefs)
	}
	if o.restoreTabs {
		prefs = append(prefs, restoreTabsPrefs)
	}
	if o.temporary {
		prefs = append(prefs, temporaryAddonPrefs)
	} else {
		prefs = append(prefs, unsignedAddonPrefs)
	}
	if err := writeProfileFile(filepath.Join(o.ProfileDir, "user.js"), []byte(strings.Join(prefs, ""))); err != nil {
		return err
	}
	return seedAddonUUID(o.ProfileDir, addonID)
}

// seedAddonUUID fixes the extension's origin, by which its data is stored, in a new profile.
// In user.js the preference would reset the origins of the user's other add-ons at each launch.
// It is random because a page that can guess it can detect the extension.
func seedAddonUUID(profileDir, addonID string) error {
	path := filepath.Join(profileDir, "prefs.js")
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	var b [16]byte
	rand.Read(b[:])
	uuids := fmt.Sprintf(`{%q:"%x-%x-%x-%x-%x"}`, addonID, b[:4], b[4:6], b[6:8], b[8:10], b[10:])
	return writeProfileFile(path, fmt.Appendf(nil, "user_pref(\"extensions.webextensions.uuids\", %q);\n", uuids))
}
