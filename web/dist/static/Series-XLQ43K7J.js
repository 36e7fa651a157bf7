import{a as o,b as r}from"/static/chunk-4F7DZHRW.js";import"/static/chunk-FFXXZ326.js";import"/static/chunk-CSMAHQHX.js";import"/static/chunk-GL2HA5F2.js";export{r as RaceLinks,o as Series};
