import{a as o}from"/static/chunk-PYHLMOWS.js";import"/static/chunk-XQDEPVUZ.js";import"/static/chunk-4EXYYNSL.js";export{o as DealFacts};
