import{a as o,b as r}from"/static/chunk-MKFXEZWG.js";import"/static/chunk-EXKV4KKZ.js";export{r as RaceLinks,o as Series};
