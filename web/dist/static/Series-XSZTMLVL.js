import{a as o,b as r}from"/static/chunk-H45SXLX2.js";import"/static/chunk-V43BKLGR.js";export{r as RaceLinks,o as Series};
