import{a as o}from"/static/chunk-SKBSFARP.js";import"/static/chunk-IEEQ4HHB.js";export{o as DealFacts};
