import{a as o,b as r}from"/static/chunk-P5AP2Y2M.js";import"/static/chunk-VEKGQMAF.js";export{r as RaceLinks,o as Series};
