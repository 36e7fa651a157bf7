import{a as o,b as r}from"/static/chunk-7YQFJFHB.js";import"/static/chunk-4EXYYNSL.js";export{r as RaceLinks,o as Series};
