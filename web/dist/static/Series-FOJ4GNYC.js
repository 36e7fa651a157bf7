import{a as o,b as r}from"/static/chunk-OOODK74L.js";import"/static/chunk-SSR6AVCH.js";export{r as RaceLinks,o as Series};
