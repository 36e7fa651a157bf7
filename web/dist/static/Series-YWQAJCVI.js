import{a as o,b as r}from"/static/chunk-7WD2BUB6.js";import"/static/chunk-AAMRB42P.js";import"/static/chunk-EZ5WBG4U.js";import"/static/chunk-E7X2HFFO.js";export{r as RaceLinks,o as Series};
