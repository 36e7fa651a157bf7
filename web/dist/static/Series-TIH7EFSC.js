import{a as o,b as r}from"/static/chunk-5ETC62KU.js";import"/static/chunk-JGSTWW4X.js";export{r as RaceLinks,o as Series};
