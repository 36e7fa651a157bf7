import{a as o,b as r}from"/static/chunk-OEVYNX5D.js";import"/static/chunk-FA4SJFX5.js";export{r as RaceLinks,o as Series};
