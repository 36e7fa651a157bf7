import{a as o,b as r}from"/static/chunk-UXJJNS2U.js";import"/static/chunk-4P7LG7UG.js";export{r as RaceLinks,o as Series};
