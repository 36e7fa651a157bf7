import{a as o,b as r}from"/static/chunk-BDVB6BCU.js";import"/static/chunk-24F4LLH3.js";import"/static/chunk-COVUWOXI.js";export{r as RaceLinks,o as Series};
