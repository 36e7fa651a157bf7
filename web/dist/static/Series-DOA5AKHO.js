import{a as o,b as r}from"/static/chunk-RGGJ3MNU.js";import"/static/chunk-WTDKSV75.js";export{r as RaceLinks,o as Series};
