import{a as o,b as r}from"/static/chunk-AOMGDNRS.js";import"/static/chunk-W7ECNTCG.js";export{r as RaceLinks,o as Series};
