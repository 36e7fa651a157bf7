import{a as o,b as r}from"/static/chunk-L7NETGFN.js";import"/static/chunk-ICP2EKCI.js";export{r as RaceLinks,o as Series};
