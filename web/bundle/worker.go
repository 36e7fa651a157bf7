package main

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const workerSource = "worker/sw.ts"

// addWorker adds the service worker, which lists the files that the page names. It leaves out the PNG
// images, which no page shows. Like the page, it has a gap for the build, which the server fills.
func addWorker(web string, dist files) error {
	var first []string
	for _, name := range slices.Sorted(maps.Keys(dist)) {
		address := strings.TrimPrefix(name, distPath)
		if path.Dir(address) == "/static" && path.Ext(address) != ".png" && strings.Contains(string(dist[distPath+"/index.html"]), address) {
			first = append(first, address)
		}
	}
	firstList, _ := json.Marshal(first) // Strings always encode.
	result, err := build(api.BuildOptions{
		AbsWorkingDir: web,
		EntryPoints:   []string{workerSource},
		Format:        api.FormatIIFE,
		Engines:       oldestEngines,
		Define:        map[string]string{"BUILD": strconv.Quote("{{.Build}}"), "FIRST_FILES": string(firstList)},
	})
	if err == nil {
		dist[distPath+"/sw.js"] = result.OutputFiles[0].Contents
	}
	return err
}
