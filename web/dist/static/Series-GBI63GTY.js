import{a as o,b as r}from"/static/chunk-FDLABWXL.js";import"/static/chunk-ZNJS5XSX.js";export{r as RaceLinks,o as Series};
