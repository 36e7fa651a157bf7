import{a as o,b as r}from"/static/chunk-HRLL4KQA.js";import"/static/chunk-6G7U5YYH.js";export{r as RaceLinks,o as Series};
