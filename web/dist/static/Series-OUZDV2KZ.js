import{a as o,b as r}from"/static/chunk-F6XF5STA.js";import"/static/chunk-BRIDIH2E.js";export{r as RaceLinks,o as Series};
