import{a as o,b as r}from"/static/chunk-P53XIWDF.js";import"/static/chunk-4EQFSC6R.js";export{r as RaceLinks,o as Series};
