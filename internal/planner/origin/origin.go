// Package origin reads web addresses as people type them and spells them as browsers do. It never contacts one.
package origin

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

var errForm = errors.New("it is not a web address; write it like https://example.com")

// Parse reads an address. One with no scheme is https, or http on loopback. Errors never repeat the address, which
// may hold a password.
func Parse(text string) (*url.URL, error) {
	text = strings.Trim(strings.TrimSpace(text), `"'<>`)
	// Browsers read a backslash as a slash and Go does not, so the two could disagree on the host.
	if strings.Contains(text, `\`) {
		return nil, errForm
	}
	_, rest, _ := strings.Cut(text, "/")
	hasScheme := strings.HasPrefix(rest, "/")
	if !hasScheme {
		text = "//" + text
	}
	address, err := url.Parse(text)
	if err != nil {
		return nil, errForm
	}
	if address.Scheme == "" {
		address.Scheme = "https"
		if IsLoopback(address) {
			address.Scheme = "http"
		}
	}
	switch {
	case address.Scheme != "http" && address.Scheme != "https":
		return nil, errors.New("only http and https addresses can be used")
	case address.User != nil:
		return nil, errors.New("it holds a user name or a password; leave that out")
	case strings.Contains(address.Host, "*"):
		return nil, errors.New("it holds a wildcard; name each site in full")
	}
	address.Host, err = spellHost(address)
	if err != nil {
		return nil, err
	}
	return address, nil
}

func spellHost(address *url.URL) (string, error) {
	host, err := spellName(address.Hostname())
	if err != nil || address.Port() == "" {
		return host, err
	}
	port, err := strconv.ParseUint(address.Port(), 10, 16)
	if err != nil || port == 0 {
		return "", errors.New("its port is not between 1 and 65535")
	}
	if address.Scheme == "http" && port == 80 || address.Scheme == "https" && port == 443 {
		return host, nil
	}
	return fmt.Sprintf("%s:%d", host, port), nil
}

func spellName(name string) (string, error) {
	if ip, err := netip.ParseAddr(name); err == nil && ip.Is6() && ip.Zone() == "" {
		return "[" + ip.String() + "]", nil
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		var err error
		if name, err = idna.Lookup.ToASCII(name); err != nil {
			return "", errForm
		}
	}
	name = strings.ToLower(name)
	if strings.Trim(name, ".") == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" {
		return "", errForm
	}
	return name, nil
}

// Of gives scheme://host[:port] of an address that Parse returned.
func Of(address *url.URL) string { return address.Scheme + "://" + address.Host }

// IsLoopback reports whether an address stays on this computer.
func IsLoopback(address *url.URL) bool {
	host := address.Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// List gives the origins of addresses, each once and in order. An entry may hold several, parted by commas.
func List(entries []string) ([]string, error) {
	origins := []string{}
	separator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for i, entry := range strings.FieldsFunc(strings.Join(entries, ","), separator) {
		address, err := Parse(entry)
		if err != nil {
			return nil, fmt.Errorf("origin %d: %w", i+1, err)
		}
		if !slices.Contains(origins, Of(address)) {
			origins = append(origins, Of(address))
		}
	}
	return origins, nil
}

// IsPath reports whether text names a page but no site.
func IsPath(text string) bool {
	return strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//")
}

// Confine returns the full address of target if that is within origins. A path belongs to the first of them.
func Confine(target string, origins []string) (string, error) {
	if IsPath(target) {
		target = origins[0] + target
	}
	address, err := Parse(target)
	if err != nil {
		return "", err
	}
	if !slices.Contains(origins, Of(address)) {
		return "", fmt.Errorf("it is outside the run's origins, which are %s", strings.Join(origins, ", "))
	}
	return address.String(), nil
}
