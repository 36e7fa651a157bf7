import{a as o}from"/static/chunk-O3GBILUC.js";import"/static/chunk-UNHSWJVE.js";import"/static/chunk-7FBYXUKS.js";export{o as DealFacts};
