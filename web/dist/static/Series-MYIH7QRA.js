import{a as o,b as r}from"/static/chunk-GDRR65NN.js";import"/static/chunk-B4FOEDII.js";export{r as RaceLinks,o as Series};
