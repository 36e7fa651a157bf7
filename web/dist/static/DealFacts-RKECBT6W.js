import{a as o}from"/static/chunk-D73PR4IW.js";import"/static/chunk-LG2CJ7ZQ.js";export{o as DealFacts};
