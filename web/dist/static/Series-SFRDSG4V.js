import{a as o,b as r}from"/static/chunk-KL5AQBKO.js";import"/static/chunk-J3SED7BE.js";import"/static/chunk-7A6FH7BY.js";import"/static/chunk-RGDJY5IC.js";export{r as RaceLinks,o as Series};
