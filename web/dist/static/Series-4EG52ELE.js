import{a as o,b as r}from"/static/chunk-36CXKPXP.js";import"/static/chunk-B6MXSWU2.js";export{r as RaceLinks,o as Series};
