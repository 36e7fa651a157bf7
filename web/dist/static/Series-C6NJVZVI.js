import{a as o,b as r}from"/static/chunk-FMI7U36U.js";import"/static/chunk-YP6UQUKC.js";export{r as RaceLinks,o as Series};
