import{a as o}from"/static/chunk-XYDODMKB.js";import"/static/chunk-7DXINSQN.js";export{o as DealFacts};
