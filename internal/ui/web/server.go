// Package web is the page that shows a session in a browser, and the two ways to host it.
//
// [Server] runs the session in this process. [WriteSite] writes a folder in which it runs as WebAssembly, in a worker.
// The page is plain modules, so it needs no build. package.json is only for its checks and tests.
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/life/life/internal/ui/protocol"
	"github.com/life/life/internal/ui/view"
)

//go:embed page
var embedded embed.FS

func page() fs.FS {
	files, _ := fs.Sub(embedded, "page") // the name is valid
	return files
}

// Server serves a session to whoever has its address, which holds a secret.
type Server struct {
	listener net.Listener
	token    string
}

// Listen opens a port on the loopback address. Port 0 takes any that is free.
func Listen(ctx context.Context, port uint16) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", fmt.Sprint("127.0.0.1:", port))
	return &Server{listener, rand.Text()}, err
}

// Address returns that of the page. The token is in the path, and not in a cookie, which would go to every port of the machine.
func (s *Server) Address() string {
	return "http://" + s.listener.Addr().String() + "/" + s.token + "/"
}

// WriteLauncher writes a page that leads to the address, and that only the user can read.
// A browser is given this file, since any user can see its command line.
func (s *Server) WriteLauncher() (path string, err error) {
	file, err := os.CreateTemp("", "life-*.html")
	if err != nil {
		return "", err
	}
	_, err = fmt.Fprintf(file, `<!doctype html><meta http-equiv="refresh" content="0;url=%s">`, s.Address())
	return file.Name(), errors.Join(err, file.Close())
}

// Serve serves a session until ctx ends.
func (s *Server) Serve(ctx context.Context, session *view.Session) error {
	server := &http.Server{Handler: handler(session, s.token), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // its error is that of closing the listener
	err := server.Serve(s.listener)
	return cmp.Or(ctx.Err(), err)
}

func handler(session *view.Session, token string) http.Handler {
	var uploading sync.Mutex
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(page()))
	routes.HandleFunc("POST /session", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		// Its length must be known, so that it is refused unread or read into just enough memory.
		if r.ContentLength < 0 || r.ContentLength > protocol.MaxRequest(session) {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			_, _ = w.Write(protocol.TooLarge(session))
			return
		}
		if r.ContentLength > 1<<20 {
			uploading.Lock()
			defer uploading.Unlock()
		}
		message := make([]byte, r.ContentLength)
		if _, err := io.ReadFull(r.Body, message); err == nil {
			reply := protocol.Answer(session, message)
			w.Header().Set("Content-Length", strconv.Itoa(len(reply)))
			_, _ = w.Write(reply) // a page that has gone needs no reply
		}
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Referrer-Policy", "same-origin")
		// The page itself has the rest of its policy, since a static host sends none.
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		given, _, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case isOurs(r) && r.Method == http.MethodGet && r.URL.Path == "/":
			serveEntry(w, r)
		case !isOurs(r) || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, refusal, http.StatusForbidden)
		case !inFolder:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			http.StripPrefix("/"+token, routes).ServeHTTP(w, r)
		}
	})
}

// isOurs keeps other sites out: one that has pointed its own name at this machine, and one that sends a request from its own page.
// Any port will do, since it may be forwarded.
func isOurs(r *http.Request) bool {
	host := &url.URL{Host: r.Host}
	origin := r.Header.Get("Origin")
	return slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host.Hostname()) && (origin == "" || origin == "http://"+r.Host)
}
