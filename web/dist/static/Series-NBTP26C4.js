import{a as o,b as r}from"/static/chunk-AF7Z6MI7.js";import"/static/chunk-ZXRY2SJO.js";export{r as RaceLinks,o as Series};
