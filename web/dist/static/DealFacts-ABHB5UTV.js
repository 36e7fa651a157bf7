import{a as o}from"/static/chunk-SAWMZXEA.js";import"/static/chunk-RGDJY5IC.js";export{o as DealFacts};
