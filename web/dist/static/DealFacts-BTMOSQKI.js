import{a as o}from"/static/chunk-XIGQ63TF.js";import"/static/chunk-73B2HWD4.js";import"/static/chunk-JGSTWW4X.js";export{o as DealFacts};
