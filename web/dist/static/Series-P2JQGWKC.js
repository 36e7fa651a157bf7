import{a as o,b as r}from"/static/chunk-N6HLM2YG.js";import"/static/chunk-4ZGEQQTP.js";export{r as RaceLinks,o as Series};
