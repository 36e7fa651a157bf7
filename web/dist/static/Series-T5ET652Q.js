import{a as o,b as r}from"/static/chunk-PHKKYLFG.js";import"/static/chunk-K4Q5YQ67.js";import"/static/chunk-TIVO4ZWU.js";export{r as RaceLinks,o as Series};
