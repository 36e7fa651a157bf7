package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// description is docs/openapi.yaml. As an http.RoundTripper, it holds every exchange to it.
type description struct {
	*openapi3.T
	t      *testing.T
	mux    *http.ServeMux
	routes map[string]*routers.Route
	// answered has the patterns that gave a response other than the default failure.
	answered sync.Map
}

func loadDescription(t *testing.T) *description {
	d := &description{t: t, mux: http.NewServeMux(), routes: map[string]*routers.Route{}}
	d.T = must(openapi3.NewLoader().LoadFromFile("../docs/openapi.yaml"))(t)
	if err := d.Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	for path, item := range d.Paths.Map() {
		for method, operation := range item.Operations() {
			pattern := method + " " + path
			if path == "/" {
				pattern += "{$}"
			}
			d.routes[pattern] = &routers.Route{Spec: d.T, Path: path, PathItem: item, Method: method, Operation: operation}
			d.mux.Handle(pattern, http.NotFoundHandler())
		}
	}
	return d
}

func (d *description) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(r)
	_, pattern := d.mux.Handler(r)
	route := d.routes[pattern]
	if route == nil {
		d.t.Errorf("%s %s is not described", r.Method, r.URL.Path)
	}
	if err != nil || route == nil {
		return response, err
	}
	request := &openapi3filter.RequestValidationInput{Request: r, Route: route}
	if route.Operation.Responses.Status(response.StatusCode) != nil {
		d.answered.Store(pattern, true)
		d.checkAccepted(request)
	} else if response.StatusCode < http.StatusBadRequest {
		d.t.Errorf("%s answered %s, which is not described", pattern, response.Status)
	}
	if response.StatusCode == http.StatusSwitchingProtocols {
		return response, nil
	}
	body, err := io.ReadAll(response.Body)
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	if fault := openapi3filter.ValidateResponse(r.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: request, Status: response.StatusCode, Header: response.Header,
		Body: io.NopCloser(bytes.NewReader(body)), Options: &openapi3filter.Options{IncludeResponseStatus: true},
	}); fault != nil {
		d.t.Errorf("%s answered %s: %v", pattern, response.Status, fault)
	}
	return response, err
}

// checkAccepted wants the description to allow a request that the server did.
func (d *description) checkAccepted(input *openapi3filter.RequestValidationInput) {
	r, operation := input.Request.Clone(input.Request.Context()), input.Route.Operation
	if r.GetBody != nil {
		r.Body = must(r.GetBody())(d.t)
	}
	d.mux.ServeHTTP(httptest.NewRecorder(), r) // It fills in the path's values.
	input.Request, input.PathParams = r, map[string]string{}
	for _, parameter := range slices.Concat(input.Route.PathItem.Parameters, operation.Parameters) {
		input.PathParams[parameter.Value.Name] = r.PathValue(parameter.Value.Name)
	}
	input.Options = &openapi3filter.Options{SkipSettingDefaults: true, AuthenticationFunc: wantToken}
	if err := openapi3filter.ValidateRequest(r.Context(), input); err != nil {
		d.t.Errorf("the server accepted %s %s, but: %v", r.Method, r.URL, err)
	}
	if r.ContentLength > 0 && operation.RequestBody == nil {
		d.t.Errorf("%s has no body described", operation.OperationID)
	}
}

func wantToken(_ context.Context, input *openapi3filter.AuthenticationInput) error {
	header := "Authorization"
	if input.SecurityScheme.In == "cookie" {
		header = "Cookie"
	}
	if input.RequestValidationInput.Request.Header.Get(header) == "" {
		return errors.New("it is said to need a token")
	}
	return nil
}

// checkType compares a schema with a Go type, for the optional fields that no response happened to have.
func (d *description) checkType(kind reflect.Type) {
	for kind.Kind() == reflect.Pointer || kind.Kind() == reflect.Slice {
		kind = kind.Elem()
	}
	if kind.Kind() != reflect.Struct {
		return
	}
	schema := d.Components.Schemas[kind.Name()]
	if schema == nil {
		d.t.Errorf("%s has no schema", kind)
		return
	}
	var names []string
	for _, field := range reflect.VisibleFields(kind) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		if names = append(names, name); options != "" && slices.Contains(schema.Value.Required, name) {
			d.t.Errorf("%s.%s is said to be required, but may be left out", kind.Name(), name)
		}
		d.checkType(field.Type)
	}
	slices.Sort(names)
	if described := slices.Sorted(maps.Keys(schema.Value.Properties)); !slices.Equal(described, names) {
		d.t.Errorf("%s has the fields\n%v, but its schema has\n%v", kind, names, described)
	}
}

var routePattern = regexp.MustCompile(`"((?:GET|POST|PUT|PATCH|DELETE) /[^" ]*)"`)

func TestEveryRouteInTheSourceIsDescribed(t *testing.T) {
	d, found := loadDescription(t), 0
	// OpenAPI has no way to write these of package http's patterns.
	spelling := strings.NewReplacer("...}", "}", "}/{$}", "}", "/static/", "/static/{file}")
	for _, file := range slices.Concat(must(filepath.Glob("*.go"))(t), must(filepath.Glob("internal/*/*.go"))(t)) {
		// The control listener is no part of the API: only this program's own commands speak to it.
		if strings.HasSuffix(file, "_test.go") || file == "control.go" {
			continue
		}
		for _, match := range routePattern.FindAllStringSubmatch(string(must(os.ReadFile(file))(t)), -1) {
			if found++; d.routes[spelling.Replace(match[1])] == nil {
				t.Errorf("%s has the route %s, which docs/openapi.yaml lacks", file, match[1])
			}
		}
	}
	// Only pprof's route is written without a method.
	if found < len(d.routes)-1 {
		t.Errorf("found %d routes in the source, and %d are described", found, len(d.routes))
	}
}
