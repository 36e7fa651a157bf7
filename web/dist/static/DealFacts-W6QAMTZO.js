import{a as o}from"/static/chunk-K3QBKL67.js";import"/static/chunk-U7X53ZND.js";import"/static/chunk-ZXRY2SJO.js";export{o as DealFacts};
