package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"fortyrace/web"
)

var (
	assets     = web.Assets()
	staticPath = regexp.MustCompile(`/static/[\w.-]+`)
)

func get(path string, header ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	assets.ServeHTTP(w, r)
	return w
}

func page(preview web.Preview) string {
	w := httptest.NewRecorder()
	web.Page(w, httptest.NewRequest(http.MethodGet, "/", nil), http.StatusOK, preview)
	return w.Body.String()
}

func TestAPreviewStaysText(t *testing.T) {
	const name = `"></title><script>alert(1)</script>`
	html := page(web.Preview{Title: "Zoë " + name, Description: name, URL: name, Origin: "https://cards.example"})
	if strings.Contains(html, "<script>") || strings.Count(html, "</title>") != 1 {
		t.Errorf("a name became markup:\n%s", html)
	}
	for _, want := range []string{
		`og:title" content="Zoë &#34;&gt;`,
		`og:image" content="https://cards.example/static/preview-`,
		`data-build="` + web.Build() + `"`,
	} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %s:\n%s", want, html)
		}
	}
}

func TestEveryFileThatThePageLeadsToIsServedForGood(t *testing.T) {
	queue := staticPath.FindAllString(page(web.Preview{})+get("/manifest.webmanifest").Body.String(), -1)
	seen := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		if seen[path] {
			continue
		}
		seen[path] = true
		w := get(path)
		if w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s: %d %v", path, w.Code, w.Header())
		}
		queue = append(queue, staticPath.FindAllString(w.Body.String(), -1)...)
	}
	if len(seen) < 6 {
		t.Errorf("the page leads to only %v", seen)
	}
}

func TestScriptsAreCompressedForThoseWhoAsk(t *testing.T) {
	script := regexp.MustCompile(`/static/chunk-\w+\.js`).FindString(page(web.Preview{}))
	plain := get(script).Body.Bytes()
	for offer, want := range map[string]string{
		"": "", "zstd": "", "gzip;q=0.0": "", "gzip, deflate": "gzip", "gzip; q=0.5": "gzip", "br;q=0, gzip": "gzip", "gzip, br": "br",
	} {
		w := get(script, "Accept-Encoding", offer)
		if got := w.Header().Get("Content-Encoding"); got != want {
			t.Fatalf("offered %q: got %q", offer, got)
		}
		var reader io.Reader = w.Body
		switch want {
		case "br":
			reader = brotli.NewReader(w.Body)
		case "gzip":
			var err error
			if reader, err = gzip.NewReader(w.Body); err != nil {
				t.Fatal(err)
			}
		}
		if body, _ := io.ReadAll(reader); !bytes.Equal(body, plain) {
			t.Errorf("offered %q: another script came", offer)
		}
	}
}

func TestAnUnchangedManifestIsNotSentAgain(t *testing.T) {
	tag := get("/manifest.webmanifest").Header().Get("ETag")
	if code := get("/manifest.webmanifest", "If-None-Match", tag).Code; code != http.StatusNotModified {
		t.Errorf("status %d", code)
	}
}

func TestTheServiceWorkerIsNeverStaleAndKeepsEveryFileThatThePageNeedsToOpen(t *testing.T) {
	w := get("/sw.js")
	worker := w.Body.String()
	if w.Header().Get("Cache-Control") != "no-cache" || !strings.Contains(worker, web.Build()) {
		t.Fatalf("%v\n%s", w.Header(), worker)
	}
	lazyImport := regexp.MustCompile(`import\("[^"]+"\)`)
	texts := []string{page(web.Preview{})}
	for _, source := range staticPath.FindAllString(worker, -1) {
		texts = append(texts, lazyImport.ReplaceAllString(get(source).Body.String(), ""))
	}
	for _, path := range staticPath.FindAllString(strings.Join(texts, "\n"), -1) {
		// Like a lazy script, the accented letters are kept once a heading has used them.
		if !strings.HasSuffix(path, ".png") && !strings.Contains(path, "-accents-") && !strings.Contains(worker, path) {
			t.Errorf("the worker doesn't keep %s", path)
		}
	}
}

func TestOnlyAssetsAreServed(t *testing.T) {
	for _, path := range []string{"/static/", "/static/main-OLDBUILD.js", "/static/../index.html", "/index.html"} {
		if w := get(path); w.Code != http.StatusNotFound || w.Header().Get("Cache-Control") != "" {
			t.Errorf("%s: %d %v", path, w.Code, w.Header())
		}
	}
}

func TestThePageIsCompressedForThoseWhoAsk(t *testing.T) {
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	r.Header.Set("Accept-Encoding", "gzip, deflate")
	web.Page(w, r, http.StatusOK, web.Preview{})
	reader, err := gzip.NewReader(w.Body)
	if err != nil || w.Header().Get("Content-Encoding") != "gzip" {
		t.Fatalf("got %v with the headers %v", err, w.Header())
	}
	if body, err := io.ReadAll(reader); err != nil || string(body) != page(web.Preview{}) {
		t.Errorf("another page came: %v\n%s", err, body)
	}
}
