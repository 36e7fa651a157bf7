import{a as o,b as r}from"/static/chunk-DFI5T7AI.js";import"/static/chunk-ULV5GKUH.js";export{r as RaceLinks,o as Series};
