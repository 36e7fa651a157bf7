import{a as o,b as r}from"/static/chunk-JAGL4UUI.js";import"/static/chunk-D447E42N.js";import"/static/chunk-O6FMVWLI.js";import"/static/chunk-ZYAM4V2I.js";export{r as RaceLinks,o as Series};
