import{a as o,b as r}from"/static/chunk-TJPHYQ65.js";import"/static/chunk-CAXDSD2S.js";export{r as RaceLinks,o as Series};
