package harness

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// Site is a server on loopback that logs its requests. Under names such as a.localhost it is many sites.
type Site struct {
	*http.ServeMux
	Port int

	mu    sync.Mutex
	log   []string
	pages int
}

// NewSite serves for the length of a test. Paths under /hit/ answer anything, for the log to show.
func NewSite(t testing.TB) *Site {
	s := &Site{ServeMux: http.NewServeMux()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		host, _, _ := net.SplitHostPort(r.Host)
		if r.URL.Path != "/favicon.ico" {
			s.mu.Lock()
			s.log = append(s.log, strings.TrimSpace(fmt.Sprintf("%s %s%s %.500s", r.Method, host, r.URL.RequestURI(), body)))
			s.mu.Unlock()
		}
		s.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		_ = server.Config.Close()
	})
	s.Port = server.Listener.Addr().(*net.TCPAddr).Port
	s.Page("/hit/", "<h1>Arrived</h1>")
	return s
}

// At is the address of a path under a host.
func (s *Site) At(host, path string) string { return fmt.Sprintf("http://%s:%d%s", host, s.Port, path) }

// URL is the address of a path under 127.0.0.1.
func (s *Site) URL(path string) string { return s.At("127.0.0.1", path) }

// Page serves html with the given header names and values. In it, PORT stands for the site's port.
func (s *Site) Page(path, html string, headers ...string) string {
	html = `<!doctype html><meta charset="utf-8">` + strings.ReplaceAll(html, ":PORT", fmt.Sprint(":", s.Port))
	s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		_, _ = io.WriteString(w, html)
	})
	return s.URL(path)
}

// Add serves html under a path of its own.
func (s *Site) Add(html string, headers ...string) string {
	s.mu.Lock()
	s.pages++
	path := fmt.Sprint("/page", s.pages)
	s.mu.Unlock()
	return s.Page(path, html, headers...)
}

// Log has a line for each request so far: method, host with path, and body.
func (s *Site) Log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.log, "\n")
}
