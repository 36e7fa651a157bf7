import{a as o}from"/static/chunk-I6YLKACM.js";import"/static/chunk-E7X2HFFO.js";export{o as DealFacts};
