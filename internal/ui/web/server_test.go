package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/life/life/internal/ui/view"
)

func TestTheServerAnswersOnlyItsOwner(t *testing.T) {
	session := view.New(t.Context(), view.Settings{Limit: 128 << 20})
	serve := func(method, url, origin string, body io.Reader) *httptest.ResponseRecorder {
		request, response := httptest.NewRequest(method, url, body), httptest.NewRecorder()
		if origin != "" {
			request.Header.Set("Origin", origin)
		}
		handler(session, "SECRET").ServeHTTP(response, request)
		return response
	}
	const host, ours = "http://127.0.0.1:8289", "http://127.0.0.1:8289/SECRET"
	opening := func() io.Reader { return strings.NewReader(`{"op":"open"}` + "\nglider") }
	for _, c := range [][2]string{
		{host, ""}, {host + "/SECRE", ""}, {host + "/SECRETS", host},
		{"http://other.test:8289/SECRET", ""}, {"http://127.0.0.1.other.test:8289/SECRET", ""}, {"http://other.test:8289/SECRET", "http://other.test:8289"},
		{ours, "http://other.test"}, {ours, "null"}, {ours, "http://127.0.0.1:1"},
	} {
		require.Equal(t, http.StatusForbidden, serve("POST", c[0]+"/session", c[1], opening()).Code, c)
		refusal := serve("GET", c[0]+"/index.html", c[1], nil)
		require.Equal(t, http.StatusForbidden, refusal.Code, c)
		require.NotContains(t, refusal.Body.String(), "SECRET")
	}
	entry := serve("GET", host+"/", "", nil)
	require.Equal(t, http.StatusOK, entry.Code)
	require.NotContains(t, fmt.Sprint(entry.Header(), entry.Body), "SECRET")
	require.Contains(t, entry.Header().Values("Content-Security-Policy"), "frame-ancestors 'none'")
	for _, c := range [][3]string{{"POST", host, host}, {"GET", host, "http://127.0.0.1:1"}, {"GET", "http://other.test:8289", ""}, {"GET", "http://other.test:8289/SECRET", ""}} {
		require.Equal(t, http.StatusForbidden, serve(c[0], c[1]+"/", c[2], opening()).Code, c)
	}
	require.Empty(t, serve("GET", ours+"/", "", nil).Header().Values("Set-Cookie"), "a cookie would go to other ports")
	require.Equal(t, http.StatusNotFound, serve("GET", ours+"/session", "", opening()).Code)
	require.Equal(t, http.StatusNotFound, serve("GET", ours+"/server.go", "", nil).Code)
	require.Contains(t, serve("POST", ours+"/session", host, strings.NewReader(`{"op":"open"}`+"\nserver.go")).Body.String(), `"error"`)
	upload := bytes.NewReader(make([]byte, 33<<20))
	tooLarge := serve("POST", ours+"/session", host, upload)
	require.Equal(t, http.StatusRequestEntityTooLarge, tooLarge.Code)
	require.Contains(t, tooLarge.Body.String(), "32 MiB")
	require.Equal(t, 33<<20, upload.Len(), "it is refused unread")
	require.Zero(t, session.Status().Population.Sign())

	require.Contains(t, serve("GET", "http://localhost:9000/SECRET/", "", nil).Body.String(), "<canvas")
	require.Equal(t, "{}\n", serve("POST", ours+"/session", host, opening()).Body.String())
	require.EqualValues(t, 5, session.Status().Population.Int64())
}

func TestItListensOnLoopbackUntilItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server, err := Listen(ctx, 0)
	require.NoError(t, err)
	require.Regexp(t, `^http://127\.0\.0\.1:\d+/\w{26}/$`, server.Address())
	cancel()
	require.ErrorIs(t, server.Serve(ctx, view.New(ctx, view.Settings{})), context.Canceled)
}

func TestALinkFromAnotherSiteWaitsForAClick(t *testing.T) {
	// Another port of this machine is "same-site", and an old browser says nothing.
	for from, asks := range map[string]bool{"none": false, "same-origin": false, "same-site": true, "cross-site": true, "": true} {
		request, response := httptest.NewRequest(http.MethodGet, "http://127.0.0.1:8289/", nil), httptest.NewRecorder()
		request.Header.Set("Sec-Fetch-Site", from)
		handler(nil, "SECRET").ServeHTTP(response, request)
		require.Equal(t, asks, strings.Contains(response.Body.String(), question), from)
		require.Contains(t, response.Header().Values("Content-Security-Policy"), "frame-ancestors 'none'")
	}
}
