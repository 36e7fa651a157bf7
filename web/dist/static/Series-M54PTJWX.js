import{a as o,b as r}from"/static/chunk-YB343XJS.js";import"/static/chunk-4OLZSPUT.js";import"/static/chunk-A3RH3OPC.js";import"/static/chunk-YWTS6NV2.js";export{r as RaceLinks,o as Series};
