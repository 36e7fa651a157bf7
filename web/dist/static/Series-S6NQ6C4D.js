import{a as o,b as r}from"/static/chunk-5QQSEZHJ.js";import"/static/chunk-VF4UU36G.js";import"/static/chunk-EPG6AMOG.js";import"/static/chunk-PO25FBJN.js";export{r as RaceLinks,o as Series};
