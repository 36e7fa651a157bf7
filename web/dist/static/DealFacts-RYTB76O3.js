import{a as o}from"/static/chunk-73METYNR.js";import"/static/chunk-4P7LG7UG.js";export{o as DealFacts};
