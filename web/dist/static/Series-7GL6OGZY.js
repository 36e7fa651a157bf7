import{a as o,b as r}from"/static/chunk-LBQIKAV4.js";import"/static/chunk-D3RDC4IN.js";import"/static/chunk-B22CBQBP.js";export{r as RaceLinks,o as Series};
