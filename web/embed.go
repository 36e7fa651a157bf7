// Package web serves the browser client, which `go run ./web/bundle` builds into dist.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/andybalholm/brotli"

	"fortyrace/internal/httpgzip"
)

//go:embed dist
var dist embed.FS

// Build identifies the embedded client: it changes whenever any file of it does.
func Build() string { return build() }

var build = sync.OnceValue(func() string {
	// These two name every other file, directly or not, by a hash of its content.
	return digest(append(read("dist/index.html"), read("dist/manifest.webmanifest")...))
})

// Preview is what a browser's tab and a chat app's link preview say of a page.
// An empty Title or Description has a default.
type Preview struct {
	Title       string
	Description string
	// URL is the page's own address, and Origin its scheme and host.
	URL    string
	Origin string
}

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(dist, "dist/index.html"))
})

// Page answers with the client's HTML, which is the same for every route but for its preview.
func Page(w http.ResponseWriter, r *http.Request, status int, preview Preview) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	httpgzip.Respond(w, r, status, func(body io.Writer) {
		// Only a reader who has gone can make this fail.
		_ = page().Execute(body, struct {
			Preview
			Build string
		}{preview, Build()})
	})
}

// Assets serves /static/, whose files may be cached for good, /sw.js, /manifest.webmanifest and /favicon.ico.
func Assets() http.Handler {
	assets := map[string]func() asset{}
	add := func(route, name, caching string) {
		assets[route] = sync.OnceValue(func() asset { return load(name, read(name), caching) })
	}
	names, _ := fs.Glob(dist, "dist/static/*") // The pattern is well formed.
	for _, name := range names {
		add(strings.TrimPrefix(name, "dist"), name, "public, max-age=31536000, immutable")
		if strings.HasPrefix(path.Base(name), "icon-192-") {
			add("/favicon.ico", name, "public, max-age=86400")
		}
	}
	add("/manifest.webmanifest", "dist/manifest.webmanifest", "no-cache")
	// The service worker's address never changes, and is at the root so that its scope is the whole site.
	assets["/sw.js"] = sync.OnceValue(func() asset {
		return load("sw.js", bytes.ReplaceAll(read("dist/sw.js"), []byte("{{.Build}}"), []byte(Build())), "no-cache")
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if asset, ok := assets[r.URL.Path]; ok {
			asset().ServeHTTP(w, r)
		} else {
			http.NotFound(w, r)
		}
	})
}

// contentTypes stands in for package mime, whose answers depend on the host's settings.
var contentTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".webmanifest": "application/manifest+json",
	".webp":        "image/webp",
	".woff2":       "font/woff2",
}

type asset struct {
	plain                     []byte
	encodings                 []encoding
	contentType, caching, tag string
}

// An encoding is an asset compressed in one way.
type encoding struct {
	name string
	body []byte
}

func load(name string, plain []byte, caching string) asset {
	a := asset{plain: plain, contentType: contentTypes[path.Ext(name)], caching: caching, tag: `W/"` + digest(plain) + `"`}
	// None of this can fail: the levels are valid and the writers are memory.
	compress := func(compressor io.WriteCloser) {
		_, _ = compressor.Write(plain)
		_ = compressor.Close()
	}
	var br, gzipped bytes.Buffer
	gzipper, _ := gzip.NewWriterLevel(&gzipped, gzip.BestCompression)
	if compress(gzipper); gzipped.Len() >= len(plain)*9/10 {
		return a // Pictures and fonts are compressed already.
	}
	// Brotli is smaller, but browsers don't ask for it on plain HTTP. Its highest levels would keep a server's first
	// visitor waiting for a second.
	compress(brotli.NewWriterOptions(&br, brotli.WriterOptions{Quality: 9, LGWin: 19}))
	a.encodings = []encoding{{"br", br.Bytes()}, {"gzip", gzipped.Bytes()}}
	return a
}

func (a asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, body := w.Header(), a.plain
	header.Set("Content-Type", a.contentType)
	header.Set("Cache-Control", a.caching)
	header.Set("ETag", a.tag)
	header.Add("Vary", "Accept-Encoding")
	if i := slices.IndexFunc(a.encodings, func(e encoding) bool { return httpgzip.Accepts(r, e.name) }); i >= 0 && r.Header.Get("Range") == "" {
		body = a.encodings[i].body
		header.Set("Content-Encoding", a.encodings[i].name)
		header.Set("Content-Length", strconv.Itoa(len(body)))
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func read(name string) []byte {
	content, err := dist.ReadFile(name)
	if err != nil {
		panic(err) // The bundle was embedded without one of its files.
	}
	return content
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:8])
}
