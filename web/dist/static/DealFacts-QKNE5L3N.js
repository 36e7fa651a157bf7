import{a as o}from"/static/chunk-JUSVBVUF.js";import"/static/chunk-ZYAM4V2I.js";export{o as DealFacts};
