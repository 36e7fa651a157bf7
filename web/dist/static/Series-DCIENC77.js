import{a as o,b as r}from"/static/chunk-U3U4KL6M.js";import"/static/chunk-6YORWCBD.js";import"/static/chunk-IEEQ4HHB.js";export{r as RaceLinks,o as Series};
