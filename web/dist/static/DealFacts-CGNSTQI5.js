import{a as o}from"/static/chunk-WOF7R6T4.js";import"/static/chunk-COVUWOXI.js";export{o as DealFacts};
