package protocol

import (
	"maps"
	"slices"
)

// refuses has every error code, and says which of them are refusals. The extension's type is generated from it.
var refuses = map[string]bool{}

func code(name string) string {
	refuses[name] = false
	return name
}

func refusal(name string) string {
	refuses[name] = true
	return name
}

// Codes lists the stable names of all failures.
func Codes() []string { return slices.Sorted(maps.Keys(refuses)) }

// IsRefusal says whether a code means that the user, or what the user decided, said no.
func IsRefusal(code string) bool { return refuses[code] }

// Refusals: the user, or what the user decided, said no.
var (
	CodeDenied         = refusal("denied")
	CodePrivateText    = refusal("private_text")
	CodeDraft          = refusal("draft")
	CodeExpired        = refusal("expired")
	CodeFileRefused    = refusal("file_refused")
	CodeGroupOff       = refusal("group_off")
	CodeHandedOver     = refusal("handed_over")
	CodePaused         = refusal("paused")
	CodeReadOnly       = refusal("read_only")
	CodeRunRefused     = refusal("run_refused")
	CodeSecretRefused  = refusal("secret_refused")
	CodeSiteBlocked    = refusal("site_blocked")
	CodeSiteNotAllowed = refusal("site_not_allowed")
	CodeSiteReadOnly   = refusal("site_read_only")
	CodeSwitchOff      = refusal("switch_off")
	CodeUnreachable    = refusal("unreachable")
	CodeVaultRefused   = refusal("vault_refused")
)

// The call was not one that could be carried out.
var (
	CodeBadArguments   = code("bad_arguments")
	CodeBadPolicy      = code("bad_policy")
	CodeBadRecipe      = code("bad_recipe")
	CodeBadRequest     = code("bad_request")
	CodeBadValue       = code("bad_value")
	CodeForbidden      = code("forbidden")
	CodeNoRecipe       = code("no_recipe")
	CodeNoRun          = code("no_run")
	CodeRecipeExists   = code("recipe_exists")
	CodeTooLarge       = code("too_large")
	CodeUnauthorized   = code("unauthorized")
	CodeUnknownCommand = code("unknown_command")
	CodeUnknownRoute   = code("unknown_route")
	CodeUnknownTool    = code("unknown_tool")
	CodeUnsupported    = code("unsupported")
	CodeWrongBrowser   = code("wrong_browser")
)

// The target, the page or the tab was not as the call needed it.
var (
	CodeAmbiguous       = code("ambiguous")
	CodeCovered         = code("covered")
	CodeDialogOpen      = code("dialog_open")
	CodeDisabled        = code("disabled")
	CodeLoadFailed      = code("load_failed")
	CodeMoving          = code("moving")
	CodeNavigated       = code("navigated")
	CodeNoDialog        = code("no_dialog")
	CodeNoHistory       = code("no_history")
	CodeNoOption        = code("no_option")
	CodeNoPage          = code("no_page")
	CodeNoTab           = code("no_tab")
	CodeNotFound        = code("not_found")
	CodeNotVisible      = code("not_visible")
	CodePageChanged     = code("page_changed")
	CodeScriptError     = code("script_error")
	CodeStaleCursor     = code("stale_cursor")
	CodeStaleRef        = code("stale_ref")
	CodeTabClosed       = code("tab_closed")
	CodeTabUnresponsive = code("tab_unresponsive")
	CodeTimeout         = code("timeout")
	CodeUnreadable      = code("unreadable")
	CodeValueMismatch   = code("value_mismatch")
	CodeWrongTarget     = code("wrong_target")
)

// A link between the agent and the browser is missing.
var (
	CodeBrowserRefused  = code("browser_refused")
	CodeChooseBrowser   = code("choose_browser")
	CodeLaunchFailed    = code("launch_failed")
	CodeLinkLost        = code("link_lost")
	CodeNoDaemon        = code("no_daemon")
	CodeNotConnected    = code("not_connected")
	CodePortTaken       = code("port_taken")
	CodeVersionMismatch = code("version_mismatch")
)

// The rest.
var (
	CodeAuditFailed    = code("audit_failed")
	CodeBadReply       = code("bad_reply")
	CodeBusy           = code("busy")
	CodeCancelled      = code("cancelled")
	CodeFailed         = code("failed")
	CodeHeld           = code("held")
	CodeHistoryFailed  = code("history_failed")
	CodeModelKey       = code("model_key")
	CodeOutcomeUnknown = code("outcome_unknown")
	// CodeProviderFailed says that an OAuth provider is out of reach or out of order, which may pass.
	CodeProviderFailed = code("provider_failed")
	CodeVaultLocked    = code("vault_locked")
)
