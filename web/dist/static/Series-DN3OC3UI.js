import{a as o,b as r}from"/static/chunk-UZNXIRX4.js";import"/static/chunk-2WVZ5K5U.js";export{r as RaceLinks,o as Series};
