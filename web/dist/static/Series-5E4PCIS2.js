import{a as o,b as r}from"/static/chunk-36O2RLE7.js";import"/static/chunk-H3IKLZLM.js";export{r as RaceLinks,o as Series};
