package web

// A share link leads to "/", since it must not hold the token. The entry page there knows no secret: it sends the browser on
// to the path that the page left in localStorage (see engine.js). Only one origin can read that, port included,
// whereas a cookie would go to every server on the machine.

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
)

const refusal = `This server answers only at the address that "life view --web" printed. To open a link, go there and paste it on the board.`

const entryScript = `
const token = localStorage.getItem("life-token");
if (token) {
  document.documentElement.hidden = true;
  location.replace("/" + encodeURIComponent(token) + "/" + location.hash);
}`

func serveEntry(w http.ResponseWriter) {
	hash := sha256.Sum256([]byte(entryScript))
	w.Header().Add("Content-Security-Policy", "default-src 'none'; img-src data:; script-src 'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = fmt.Fprintf(w, `<!doctype html><html lang="en"><title>life</title><link rel="icon" href="data:,"><script>%s</script><p>%s</p>`, entryScript, refusal)
}
