import{a as o,b as r}from"/static/chunk-4RCVNALD.js";import"/static/chunk-BSICJW7U.js";export{r as RaceLinks,o as Series};
