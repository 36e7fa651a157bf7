import{a as o,b as r}from"/static/chunk-W6VDAT36.js";import"/static/chunk-YUXCE3TO.js";export{r as RaceLinks,o as Series};
