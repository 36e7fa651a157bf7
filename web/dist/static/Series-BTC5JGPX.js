import{a as o,b as r}from"/static/chunk-YSABH2ZY.js";import"/static/chunk-U2EFMFYR.js";export{r as RaceLinks,o as Series};
