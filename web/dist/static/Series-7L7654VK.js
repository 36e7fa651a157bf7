import{a as o,b as r}from"/static/chunk-RJQOSZND.js";import"/static/chunk-FCLY2M4X.js";export{r as RaceLinks,o as Series};
