import{a as o,b as r}from"/static/chunk-OPL62UMK.js";import"/static/chunk-M2WEEN2W.js";export{r as RaceLinks,o as Series};
