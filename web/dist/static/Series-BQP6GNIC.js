import{a as o,b as r}from"/static/chunk-ETFJONOM.js";import"/static/chunk-X26YTYGM.js";export{r as RaceLinks,o as Series};
