import{a as o,b as r}from"/static/chunk-BWE6BUDB.js";import"/static/chunk-OSRLGRNL.js";import"/static/chunk-QRU345GL.js";import"/static/chunk-RHEYKRYJ.js";export{r as RaceLinks,o as Series};
