import{a as o,b as r}from"/static/chunk-XNVWDYI7.js";import"/static/chunk-DATPHXVN.js";import"/static/chunk-YHA4DBAG.js";import"/static/chunk-J4ABAHFK.js";export{r as RaceLinks,o as Series};
