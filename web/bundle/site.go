package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const (
	entryPoint   = "src/main.tsx"
	browserCheck = "src/browserCheck.ts"
	displayFont  = "assets/fonts/fraunces.woff2"
)

// The oldest browsers that the client is built for. The docs name them too, and a test holds them to these.
const (
	oldestSafari  = "15.4"
	oldestChrome  = "108"
	oldestFirefox = "115"
)

const oldestBrowsers = "Safari " + oldestSafari + ", Chrome " + oldestChrome + " or Firefox " + oldestFirefox

var oldestEngines = []api.Engine{
	{Name: api.EngineChrome, Version: oldestChrome},
	{Name: api.EngineFirefox, Version: oldestFirefox},
	{Name: api.EngineSafari, Version: oldestSafari},
	{Name: api.EngineIOS, Version: oldestSafari},
}

// site returns all of web/dist: the hashed files in static, and the three that name them.
func site() (files, error) {
	dist := files{}
	web, err := filepath.Abs("web")
	if err != nil {
		return nil, err
	}
	check, err := compileBrowserCheck(web, dist)
	if err != nil {
		return nil, err
	}
	app, err := compile(web, dist)
	if err != nil {
		return nil, err
	}
	renames, err := addImages(dist)
	if err != nil {
		return nil, err
	}
	fill := strings.NewReplacer(append(renames, "<!-- bundle -->", check+"\n"+app)...)
	for _, name := range []string{"index.html", "manifest.webmanifest"} {
		text, err := os.ReadFile("web/assets/" + name)
		if err != nil {
			return nil, err
		}
		dist[distPath+"/"+name] = []byte(fill.Replace(string(text)))
	}
	return dist, addWorker(web, dist)
}

// addImages adds web/assets/images under hashed names, and returns pairs of plain and hashed addresses.
func addImages(dist files) (renames []string, err error) {
	images, err := os.ReadDir("web/assets/images")
	if err != nil {
		return nil, err
	}
	for _, image := range images {
		content, err := os.ReadFile("web/assets/images/" + image.Name())
		if err != nil {
			return nil, err
		}
		ext, sum := path.Ext(image.Name()), sha256.Sum256(content)
		hashed := fmt.Sprintf("/static/%s-%X%s", strings.TrimSuffix(image.Name(), ext), sum[:4], ext)
		dist[distPath+hashed] = content
		renames = append(renames, "/static/"+image.Name(), hashed)
	}
	return renames, nil
}

// compileBrowserCheck adds the script that turns old browsers away, and returns the tag that loads it.
func compileBrowserCheck(web string, dist files) (tag string, err error) {
	result, err := build(api.BuildOptions{
		AbsWorkingDir: web,
		EntryPoints:   []string{browserCheck},
		Target:        api.ES5,
		Define:        map[string]string{"OLDEST_BROWSERS": strconv.Quote(oldestBrowsers)},
	})
	if err != nil {
		return "", err
	}
	script := "/static/" + filepath.Base(result.OutputFiles[0].Path)
	dist[distPath+script] = result.OutputFiles[0].Contents
	return fmt.Sprintf(`<script defer src="%s"></script>`, script), nil
}

// build runs esbuild for minified files with hashed names. A warning is an error.
func build(options api.BuildOptions) (api.BuildResult, error) {
	options.Outdir, options.EntryNames, options.Charset = "dist/static", "[name]-[hash]", api.CharsetUTF8
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	result := api.Build(options)
	if faults := slices.Concat(result.Errors, result.Warnings); len(faults) > 0 {
		return result, errors.New(strings.Join(api.FormatMessages(faults, api.FormatMessagesOptions{}), ""))
	}
	return result, nil
}

// output is what esbuild's metafile says of one file.
type output struct {
	EntryPoint string
	CSSBundle  string
	Imports    []struct{ Path, Kind string }
	Inputs     map[string]struct{}
}

// compile adds the scripts and styles, and returns the tags that load them.
func compile(web string, dist files) (head string, err error) {
	options := api.BuildOptions{
		AbsWorkingDir: web,
		EntryPoints:   []string{entryPoint},
		PublicPath:    "/static",
		ChunkNames:    "[name]-[hash]",
		AssetNames:    "[name]-[hash]",
		Loader:        map[string]api.Loader{".svg": api.LoaderFile, ".png": api.LoaderFile, ".webp": api.LoaderFile, ".woff2": api.LoaderFile},
		// Hashes cover the inputs' paths, which must not depend on where node_modules really is.
		PreserveSymlinks: true,
		Bundle:           true,
		Splitting:        true,
		Format:           api.FormatESModule,
		Metafile:         true,
		Engines:          oldestEngines,
	}
	first, err := firstInputs(options)
	if err != nil {
		return "", err
	}
	options.Plugins = []api.Plugin{lazyImportsEntry(web), lazyStyles(web, first)}
	result, err := build(options)
	if err != nil {
		return "", err
	}
	var meta struct{ Outputs map[string]output }
	if err := json.Unmarshal([]byte(result.Metafile), &meta); err != nil {
		return "", err
	}
	var script, font string
	for name, out := range meta.Outputs {
		if out.EntryPoint == entryPoint {
			script = name
		}
		if _, ok := out.Inputs[displayFont]; ok && path.Ext(name) == ".woff2" {
			font = name
		}
	}
	// A lazy module's style sheet only repeats the entry point's, so it is left out.
	styles := path.Base(meta.Outputs[script].CSSBundle)
	for _, file := range result.OutputFiles {
		if name := filepath.Base(file.Path); path.Ext(name) != ".css" || name == styles {
			dist[distPath+"/static/"+name] = file.Contents
		}
	}
	return tags(path.Base(script), styles, path.Base(font), meta.Outputs[script]), nil
}

func tags(script, styles, font string, entry output) string {
	var preloads []string
	for _, chunk := range entry.Imports {
		if chunk.Kind == "import-statement" {
			preloads = append(preloads, fmt.Sprintf(`<link rel="modulepreload" href="/static/%s">`, path.Base(chunk.Path)))
		}
	}
	slices.Sort(preloads)
	return strings.Join(append([]string{
		fmt.Sprintf(`<link rel="stylesheet" href="/static/%s">`, styles),
		fmt.Sprintf(`<link rel="preload" href="/static/%s" as="font" type="font/woff2" crossorigin>`, font),
		fmt.Sprintf(`<script type="module" src="/static/%s"></script>`, script),
	}, preloads...), "\n")
}
