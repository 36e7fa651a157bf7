import{a as o,b as r}from"/static/chunk-M5JITZAJ.js";import"/static/chunk-7FBYXUKS.js";export{r as RaceLinks,o as Series};
