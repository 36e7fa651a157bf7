import{a as o,b as r}from"/static/chunk-4X6EEYRZ.js";import"/static/chunk-S3U63VI6.js";export{r as RaceLinks,o as Series};
