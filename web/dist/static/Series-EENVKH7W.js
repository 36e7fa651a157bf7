import{a as o,b as r}from"/static/chunk-UTDGDPYS.js";import"/static/chunk-NEYHA25N.js";import"/static/chunk-6T5DIK57.js";import"/static/chunk-MWK5T3KU.js";export{r as RaceLinks,o as Series};
