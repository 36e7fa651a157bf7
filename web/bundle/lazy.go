package main

import (
	"encoding/json"
	"fmt"
	"os"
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

// firstInputs returns the absolute paths of the sources that the entry point reaches without a lazy import.
func firstInputs(options api.BuildOptions) (map[string]bool, error) {
	options.Plugins = []api.Plugin{{Name: "first", Setup: func(b api.PluginBuild) {
		b.OnResolve(api.OnResolveOptions{Filter: `^\.`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{External: args.Kind == api.ResolveJSDynamicImport}, nil
		})
	}}}
	result, err := build(options)
	if err != nil {
		return nil, err
	}
	var meta struct{ Inputs map[string]struct{} }
	err = json.Unmarshal([]byte(result.Metafile), &meta)
	inputs := map[string]bool{}
	for name := range meta.Inputs {
		inputs[filepath.Join(options.AbsWorkingDir, name)] = true
	}
	return inputs, err
}

// lazyStyles turns each style sheet that only lazy modules import into a script that adds its rules, so that they
// arrive with their page. Left alone, esbuild would put them all in the entry point's style sheet.
func lazyStyles(web string, first map[string]bool) api.Plugin {
	return api.Plugin{Name: "lazy styles", Setup: func(b api.PluginBuild) {
		b.OnLoad(api.OnLoadOptions{Filter: `\.css$`}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			if first[args.Path] {
				return api.OnLoadResult{}, nil
			}
			source, err := os.ReadFile(args.Path)
			if err != nil {
				return api.OnLoadResult{}, err
			}
			css := api.Transform(string(source), api.TransformOptions{
				Sourcefile: args.Path, Loader: api.LoaderCSS, Engines: oldestEngines, MinifyWhitespace: true, MinifySyntax: true,
			})
			text, err := json.Marshal(string(css.Code))
			script := fmt.Sprintf("import { addStyles } from './src/ui/addStyles'; addStyles(%s);", text)
			return api.OnLoadResult{Contents: &script, Loader: api.LoaderJS, ResolveDir: web, Errors: css.Errors, Warnings: css.Warnings}, err
		})
	}}
}
