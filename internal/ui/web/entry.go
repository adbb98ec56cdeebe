package web

// A share link leads to "/", since it must not hold the token. The entry page there knows no secret: it sends the browser on
// to the path that the page left in localStorage (see engine.js). Only one origin can read that, port included,
// whereas a cookie would go to every server on the machine.
// A link replaces the board, and any site that guesses the port can send the browser here. So the page waits for a click,
// unless the browser says that the address came from the user or from this origin.

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
)

const refusal = `This server answers only at the address that "life view --web" printed. To open a link, go there and paste it on the board.`

const entryScript = `
const token = localStorage.getItem("life-token");
const enter = () => location.replace("/" + encodeURIComponent(token) + "/" + location.hash);
if (token) {
  document.getElementById("refusal").hidden = true;
  const question = document.getElementById("question");
  if (question) {
    question.hidden = false;
    question.querySelector("button").onclick = enter;
  } else enter();
}`

const question = `<p id="question" hidden>Another site sent you here. If its link holds a pattern, that replaces what is on your board. <button>Open the link</button></p>`

func serveEntry(w http.ResponseWriter, r *http.Request) {
	asks := question
	if from := r.Header.Get("Sec-Fetch-Site"); from == "none" || from == "same-origin" {
		asks = ""
	}
	hash := sha256.Sum256([]byte(entryScript))
	w.Header().Add("Content-Security-Policy", "default-src 'none'; img-src data:; script-src 'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = fmt.Fprintf(w, `<!doctype html><html lang="en"><title>life</title><link rel="icon" href="data:,"><p id="refusal">%s</p>%s<script>%s</script>`, refusal, asks, entryScript)
}
