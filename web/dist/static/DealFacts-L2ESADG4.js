import{a as o}from"/static/chunk-WZBQ7MIR.js";import"/static/chunk-TIVO4ZWU.js";export{o as DealFacts};
