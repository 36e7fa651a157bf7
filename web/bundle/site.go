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
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const entryPoint = "src/main.tsx"

// site returns all of web/dist: the hashed files in static, and the two that name them.
func site() (files, error) {
	dist := files{}
	head, err := compile(dist)
	if err != nil {
		return nil, err
	}
	renames, err := addImages(dist)
	if err != nil {
		return nil, err
	}
	fill := strings.NewReplacer(append(renames, "<!-- bundle -->", head)...)
	for _, name := range []string{"index.html", "manifest.webmanifest"} {
		text, err := os.ReadFile("web/assets/" + name)
		if err != nil {
			return nil, err
		}
		dist[distPath+"/"+name] = []byte(fill.Replace(string(text)))
	}
	return dist, nil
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

// output is what esbuild's metafile says of one file.
type output struct {
	EntryPoint string
	CSSBundle  string
	Imports    []struct{ Path, Kind string }
}

// compile adds the scripts and styles, and returns the tags that load them.
func compile(dist files) (head string, err error) {
	web, err := filepath.Abs("web")
	if err != nil {
		return "", err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: web,
		EntryPoints:   []string{entryPoint},
		Outdir:        "dist/static",
		PublicPath:    "/static",
		EntryNames:    "[name]-[hash]",
		ChunkNames:    "[name]-[hash]",
		AssetNames:    "[name]-[hash]",
		Loader:        map[string]api.Loader{".svg": api.LoaderFile, ".png": api.LoaderFile, ".webp": api.LoaderFile},
		// Hashes cover the inputs' paths, which must not depend on where node_modules really is.
		PreserveSymlinks:  true,
		Bundle:            true,
		Splitting:         true,
		Format:            api.FormatESModule,
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Metafile:          true,
		Engines: []api.Engine{
			{Name: api.EngineChrome, Version: "111"},
			{Name: api.EngineFirefox, Version: "115"},
			{Name: api.EngineSafari, Version: "16.4"},
		},
	})
	if faults := append(result.Errors, result.Warnings...); len(faults) > 0 {
		return "", errors.New(strings.Join(api.FormatMessages(faults, api.FormatMessagesOptions{}), ""))
	}
	var meta struct{ Outputs map[string]output }
	if err := json.Unmarshal([]byte(result.Metafile), &meta); err != nil {
		return "", err
	}
	var script string
	for name, out := range meta.Outputs {
		if out.EntryPoint == entryPoint {
			script = name
		}
	}
	// The entry point's style sheet has the rules of the lazy pages too, so their own are left out.
	styles := path.Base(meta.Outputs[script].CSSBundle)
	for _, file := range result.OutputFiles {
		if name := filepath.Base(file.Path); path.Ext(name) != ".css" || name == styles {
			dist[distPath+"/static/"+name] = file.Contents
		}
	}
	return tags(path.Base(script), styles, meta.Outputs[script]), nil
}

func tags(script, styles string, entry output) string {
	var preloads []string
	for _, chunk := range entry.Imports {
		if chunk.Kind == "import-statement" {
			preloads = append(preloads, fmt.Sprintf(`<link rel="modulepreload" href="/static/%s">`, path.Base(chunk.Path)))
		}
	}
	slices.Sort(preloads)
	return strings.Join(append([]string{
		fmt.Sprintf(`<link rel="stylesheet" href="/static/%s">`, styles),
		fmt.Sprintf(`<script type="module" src="/static/%s"></script>`, script),
	}, preloads...), "\n")
}
