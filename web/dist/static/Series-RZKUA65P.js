import{a as o,b as r}from"/static/chunk-BELMRXAX.js";import"/static/chunk-25NHJ63M.js";import"/static/chunk-YYFS2F6L.js";import"/static/chunk-2KRAR3H3.js";export{r as RaceLinks,o as Series};
