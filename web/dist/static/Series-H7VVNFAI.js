import{a as o,b as r}from"/static/chunk-7AF5FJTY.js";import"/static/chunk-HHK5GYOQ.js";export{r as RaceLinks,o as Series};
