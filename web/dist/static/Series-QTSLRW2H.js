import{a as o,b as r}from"/static/chunk-AZMDCBRF.js";import"/static/chunk-GAXFUTTR.js";import"/static/chunk-M2VHEWDQ.js";import"/static/chunk-7DXINSQN.js";export{r as RaceLinks,o as Series};
