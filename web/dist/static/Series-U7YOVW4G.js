import{a as o,b as r}from"/static/chunk-MHUJXA3H.js";import"/static/chunk-IGIR2BXO.js";export{r as RaceLinks,o as Series};
