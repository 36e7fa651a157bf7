import{a as o,b as r}from"/static/chunk-C2RIKKTG.js";import"/static/chunk-SC2M7I6F.js";import"/static/chunk-5KKPSGFE.js";import"/static/chunk-7AVFYDNK.js";export{r as RaceLinks,o as Series};
