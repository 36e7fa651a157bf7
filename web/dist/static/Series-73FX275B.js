import{a as o,b as r}from"/static/chunk-S6ETY3GC.js";import"/static/chunk-J7UXOBU6.js";import"/static/chunk-CAJYUMMS.js";import"/static/chunk-JI5K27OV.js";export{r as RaceLinks,o as Series};
