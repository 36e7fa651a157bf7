package main

import (
	"fmt"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

// lazyImportsEntry makes each lazily loaded module import the entry point, which has always run by then. esbuild
// makes a file of the code that each set of modules shares, so this keeps all that a first visit needs in one.
func lazyImportsEntry(web string) api.Plugin {
	const namespace = "lazy"
	return api.Plugin{Name: namespace, Setup: func(b api.PluginBuild) {
		b.OnResolve(api.OnResolveOptions{Filter: `^\.`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if args.Kind != api.ResolveJSDynamicImport {
				return api.OnResolveResult{}, nil
			}
			name, err := filepath.Rel(web, filepath.Join(args.ResolveDir, args.Path))
			return api.OnResolveResult{Path: filepath.ToSlash(name), Namespace: namespace}, err
		})
		b.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: namespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			return api.OnLoadResult{Contents: new(fmt.Sprintf("import './%s'; export * from './%s';", entryPoint, args.Path)), ResolveDir: web}, nil
		})
	}}
}
