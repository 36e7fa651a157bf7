import{a as o,b as r}from"/static/chunk-SUZRQMEV.js";import"/static/chunk-NIA4M2TC.js";export{r as RaceLinks,o as Series};
