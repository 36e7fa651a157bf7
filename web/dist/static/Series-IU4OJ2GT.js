import{a as o,b as r}from"/static/chunk-7PLDI5CD.js";import"/static/chunk-WUUWKFHE.js";export{r as RaceLinks,o as Series};
