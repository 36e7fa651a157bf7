// Package httpgzip compresses the small responses that are made afresh for each request.
package httpgzip

import (
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"sync"
)

var gzippers = sync.Pool{New: func() any {
	gzipper, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return gzipper
}}

// Respond answers with what body writes, gzipped if the request accepts that.
func Respond(w http.ResponseWriter, r *http.Request, status int, body func(io.Writer)) {
	w.Header().Add("Vary", "Accept-Encoding")
	compressed := Accepts(r, "gzip")
	if compressed {
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.WriteHeader(status)
	if r.Method == http.MethodHead {
		return
	}
	if !compressed {
		body(w)
		return
	}
	gzipper := gzippers.Get().(*gzip.Writer)
	defer gzippers.Put(gzipper)
	gzipper.Reset(w)
	body(gzipper)
	_ = gzipper.Close() // It fails only if the caller has gone.
}

// Accepts reports whether a request's Accept-Encoding allows a coding.
func Accepts(r *http.Request, name string) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, weight, weighed := strings.Cut(offer, ";q="); coding == name {
			return !weighed || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
