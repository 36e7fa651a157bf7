import{a as o,b as r}from"/static/chunk-MMO63MXB.js";import"/static/chunk-WIXDXUSR.js";export{r as RaceLinks,o as Series};
