import{a as o,b as r}from"/static/chunk-P6PLQ4C7.js";import"/static/chunk-SUKAG5MG.js";export{r as RaceLinks,o as Series};
