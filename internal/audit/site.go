package audit

import (
	"net"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

// address is a site in normal form. What was not given is empty, except for a scheme's default port.
type address struct{ scheme, host, port string }

// parseAddress reads a host, an origin or a URL. What is none of these, such as about:blank, is all host.
func parseAddress(text string) address {
	text = strings.ToLower(strings.TrimSpace(text))
	scheme, rest, found := strings.Cut(text, "://")
	if !found || strings.ContainsAny(scheme, "/?#") {
		scheme, rest = "", text
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	if net.ParseIP(rest) != nil {
		return address{scheme, rest, defaultPort(scheme)}
	}
	parsed, err := url.Parse("//" + rest)
	if err != nil {
		return address{host: text}
	}
	a := address{scheme, strings.TrimSuffix(parsed.Hostname(), "."), parsed.Port()}
	if ascii, err := idna.ToASCII(a.host); err == nil {
		a.host = ascii
	}
	if a.port == "" {
		a.port = defaultPort(scheme)
	}
	return a
}

func defaultPort(scheme string) string {
	switch scheme {
	case "http":
		return "80"
	case "https":
		return "443"
	}
	return ""
}

func (a address) key() string { return a.scheme + " " + a.host + " " + a.port }

// siteKey is the normal form of a site filter. As in the policy, a host stands for any port, and *.host for the
// host and all below it.
func siteKey(filter string) string {
	if filter = strings.TrimSpace(filter); filter == "" || filter == "*" {
		return ""
	}
	return parseAddress(filter).key()
}

// siteKeys lists the filters that select a stored site.
func siteKeys(site string) []string {
	if site == "" {
		return nil
	}
	a := parseAddress(site)
	keys := []string{a.key(), address{host: a.host, port: a.port}.key(), address{host: a.host}.key()}
	for host := a.host; host != ""; _, host, _ = strings.Cut(host, ".") {
		keys = append(keys, address{host: "*." + host}.key())
	}
	return keys
}
