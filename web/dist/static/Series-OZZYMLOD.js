import{a as o,b as r}from"/static/chunk-O5GTGXL2.js";import"/static/chunk-MP6OWYEL.js";export{r as RaceLinks,o as Series};
