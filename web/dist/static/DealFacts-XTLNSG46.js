import{a as o}from"/static/chunk-JUAYBLWC.js";import"/static/chunk-JGKLS665.js";export{o as DealFacts};
