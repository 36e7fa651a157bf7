import{a as o,b as r}from"/static/chunk-XS577VOY.js";import"/static/chunk-SEYQ2HUJ.js";export{r as RaceLinks,o as Series};
