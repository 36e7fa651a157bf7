import{a as o,b as r}from"/static/chunk-BJQIMUZM.js";import"/static/chunk-7PVFAQDO.js";export{r as RaceLinks,o as Series};
