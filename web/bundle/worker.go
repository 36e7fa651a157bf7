package main

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const workerSource = "worker/sw.ts"

var (
	guideScript  = regexp.MustCompile(`^/static/(Guide|Keys|RulesPage|RulesText|Strategy)-\w+\.js$`)
	staticImport = regexp.MustCompile(`(?:from|import) ?"(/static/[^"]+)"`)
)

// guideFiles lists the scripts of the guided game, the rules, the keys and the strategy page, with all that they import beyond the first files.
func guideFiles(dist files, first []string) (list []string) {
	for _, name := range slices.Sorted(maps.Keys(dist)) {
		if address := strings.TrimPrefix(name, distPath); guideScript.MatchString(address) {
			list = append(list, address)
		}
	}
	for i := 0; i < len(list); i++ {
		for _, match := range staticImport.FindAllStringSubmatch(string(dist[distPath+list[i]]), -1) {
			if !slices.Contains(first, match[1]) && !slices.Contains(list, match[1]) {
				list = append(list, match[1])
			}
		}
	}
	return list
}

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
	guideList, _ := json.Marshal(guideFiles(dist, first))
	result, err := build(api.BuildOptions{
		AbsWorkingDir: web,
		EntryPoints:   []string{workerSource},
		Format:        api.FormatIIFE,
		Engines:       oldestEngines,
		Define:        map[string]string{"BUILD": strconv.Quote("{{.Build}}"), "FIRST_FILES": string(firstList), "GUIDE_FILES": string(guideList)},
	})
	if err == nil {
		dist[distPath+"/sw.js"] = result.OutputFiles[0].Contents
	}
	return err
}
