import{a as o,b as r}from"/static/chunk-X2ENQPLN.js";import"/static/chunk-EKMPB6VH.js";import"/static/chunk-TWCMPQLX.js";import"/static/chunk-JGKLS665.js";export{r as RaceLinks,o as Series};
