import{a as o}from"/static/chunk-BH2DEVKP.js";import"/static/chunk-MWK5T3KU.js";export{o as DealFacts};
