import{a as o}from"/static/chunk-GXRDZB5O.js";import"/static/chunk-U2EFMFYR.js";export{o as DealFacts};
