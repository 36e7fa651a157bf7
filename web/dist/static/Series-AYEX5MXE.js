import{a as o,b as r}from"/static/chunk-JLYCISTM.js";import"/static/chunk-UFHWY4PW.js";export{r as RaceLinks,o as Series};
