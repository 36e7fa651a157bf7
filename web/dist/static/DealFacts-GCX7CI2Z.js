import{a as o}from"/static/chunk-DU5AP6PY.js";import"/static/chunk-G4ZGYNTV.js";import"/static/chunk-UFHWY4PW.js";export{o as DealFacts};
