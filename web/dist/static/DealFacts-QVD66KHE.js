import{a as o}from"/static/chunk-RR2VWVB5.js";import"/static/chunk-V43BKLGR.js";export{o as DealFacts};
