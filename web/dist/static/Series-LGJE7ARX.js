import{a as o,b as r}from"/static/chunk-VEXHVVGP.js";import"/static/chunk-R5TCQNMC.js";import"/static/chunk-CQTKQERX.js";import"/static/chunk-45YOSN7A.js";export{r as RaceLinks,o as Series};
