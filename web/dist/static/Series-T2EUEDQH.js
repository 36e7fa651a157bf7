import{a as o,b as r}from"/static/chunk-ZPUIWDQU.js";import"/static/chunk-LG2CJ7ZQ.js";export{r as RaceLinks,o as Series};
